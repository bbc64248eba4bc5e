// A viewer that can be played on. It knows no rules: what a click means is for the game to say.
import { icon, percent } from "../../records/replay/static/elements.js";
import { BEAT } from "../../records/replay/static/motion.js";
import { Viewer } from "../../records/replay/static/viewer.js";
import { showButtons } from "./buttons.js";
import { Choice } from "./choice.js";
import { Cursor } from "./cursor.js";
import { mark } from "./marks.js";
import { hearPointer } from "./pointer.js";
import { showSeats } from "./seats.js";
import { standing } from "./status.js";
import { Zoom } from "./zoom.js";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const PROMPT = `
<div id="prompt">
  <p id="status" role="status"></p>
  <div id="buttons" role="group" aria-label="Moves that are not on the board"></div>
  <button id="cancel" class="pill" title="Escape">Cancel</button>
  <button id="resume" class="pill strong">Back to the game</button>
  <button id="play-on" class="pill strong">Play on</button>
  <button id="zoom" class="pill" hidden></button>
  <small id="patience" role="status">
    <span>The first search in each game can be slow.</span>
    <span>The rules are being compiled, which is needed only once.</span>
  </small>
</div>`;
const ACTIONS = `
<div id="seats"></div>
<div id="actions">
  <button id="undo">${icon("M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3")}Undo</button>
  <button id="hint">${icon("M9.5 21h5M9 17h6v-2a6.5 6.5 0 1 0-6 0z")}Hint</button>
  <button id="analyse">${icon("M3 17l5-7 4 4 4-8 5 5")}Review</button>
  <button id="resign">${icon("M5 21V4h13l-3 4.5L18 13H5")}Resign</button>
</div>`;
const TYPING = `
<input id="typed" aria-label="Type a move" placeholder="Type a move" autocomplete="off" autocapitalize="off"
  spellcheck="false" enterkeyhint="go">`;

/** `backend.ask(action, fields)` promises an answer; `backend.change` leads to a call of `present`. */
export class Table extends Viewer {
  constructor(root, keys, backend) {
    super(root, keys, (number) => this.lookAt(number));
    Object.assign(this, { backend, board: this.part("board"), shown: Promise.resolve(), heard: Promise.resolve() });
    this.part("stage").insertAdjacentHTML("beforeend", PROMPT);
    this.part("panel").insertAdjacentHTML("afterbegin", ACTIONS);
    this.part("moves").after(this.part("steps"));
    this.part("steps").insertAdjacentHTML("beforeend", TYPING);
    this.cursor = new Cursor(this.board, (name) => this.press(name));
    this.zoom = new Zoom(this.board, this.part("zoom"), () => this.refresh());
    hearPointer(this.part("stage"), (name, isRepeat) => this.press(name, isRepeat));
    const actions = {
      cancel: () => this.choose([]),
      resume: () => this.seek(Infinity),
      "play-on": () => this.change("computer"),
      undo: () => this.change("undo"),
      resign: () => this.change("resign"),
      hint: () => this.hint(),
      analyse: () => this.analyse(),
    };
    for (const [id, act] of Object.entries(actions)) {
      this.part(id).addEventListener("click", () => this.part(id).ariaDisabled === "true" || act());
    }
    keys.addEventListener("keydown", (event) => event.key === "Escape" && this.view && this.choose([]));
    new ResizeObserver(() => this.view && requestAnimationFrame(() => this.refresh())).observe(this.board);
    // Not a form, which JupyterLab would keep from being sent.
    this.part("typed").addEventListener("keydown", async (event) => {
      const input = event.target, move = input.value.trim();
      if (event.key === "Enter" && move && this.open && (await this.change("move", { move }))) input.value = "";
    });
  }

  get atEnd() {
    return this.number === this.view.moves.length;
  }

  /** Whether a person may move now. */
  get open() {
    const { result, people, state } = this.view;
    return this.atEnd && !this.sending && result === "unfinished" && people.includes(state.to_move);
  }

  /** Shows the game as it now stands, once the pieces have stopped moving. */
  present(view) {
    const turn = this.shown.then(() => {
      if (view.record !== this.view?.record) this.review = null;
      Object.assign(this, { view, advice: null, sending: false });
      this.keepingFocus(() => this.list(view, this.review));
      const ended = this.show(view.moves.length, view.frame);
      this.zoom.reveal(view.frame.motions.find((motion) => motion.target)?.target[0]);
      return view.computer_to_move && !view.paused && Promise.all([ended, pause(2 * BEAT)]);
    });
    this.shown = turn.catch(reportError);
  }

  show(number, frame) {
    return this.keepingFocus(() => {
      const { scrollLeft } = this.board, ended = super.show(number, frame);
      this.board.scrollLeft = scrollLeft;
      this.choose([]);
      return ended;
    });
  }

  async lookAt(number) {
    const frame = number === this.view.moves.length ? this.view.frame : await this.ask("frame", { number });
    if (frame && number === this.wanted) this.show(number, frame);
  }

  /** If what has the keyboard's focus is replaced or hidden by `work`, the board gets it. */
  keepingFocus(work) {
    const focused = this.root.getRootNode().activeElement, hadFocus = this.root.contains(focused), done = work();
    if (hadFocus && !(focused.isConnected && focused.getClientRects().length)) this.focus();
    return done;
  }

  focus() {
    (this.cursor.place() ?? this.part("buttons").firstChild ?? this.part("undo")).focus({ preventScroll: true });
  }

  /** The answer, or nothing if there is an error to show or the game has moved on. */
  async ask(action, fields = {}) {
    const { record } = this.view;
    try {
      const answer = await this.backend.ask(action, fields);
      return record === this.view.record ? answer : null;
    } catch (error) {
      if (record === this.view.record) this.say(error.message, "alarm");
      return null;
    }
  }

  async change(action, fields = {}) {
    Object.assign(this, { sending: true, note: null });
    if (action === "computer") this.view.paused = false;
    this.refresh();
    try {
      await this.backend.change(action, fields);
      await this.shown;
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    } finally {
      this.sending = false;
      this.refresh();
    }
  }

  fail(error) {
    this.view.paused = true;
    this.choose([]);
    this.say(error.message, "alarm");
  }

  say(text, tone) {
    this.note = { text, tone };
    this.refresh();
  }

  choose(clicks) {
    Object.assign(this, { choice: new Choice(this.view.state.moves, clicks), note: null });
    this.refresh();
  }

  /** Clicks are taken in turn, and only on the position that they were made on. */
  press(name, isRepeat = false) {
    if (!this.atEnd) return this.say("This is an earlier position.", "alarm");
    if (!this.open) return;
    const { view } = this;
    this.heard = this.heard.then(() => {
      // The second half of a double click may go on with a move, but never starts the next one.
      if (view === this.view && this.open && (this.choice.clicks.length || !isRepeat)) return this.take(name);
    }).catch(reportError);
  }

  async take(name) {
    const before = this.choice, clicks = [...before.clicks, name];
    if (before.next.has(name)) {
      this.choose(clicks);
      if (this.choice.move !== undefined) this.change("move", { move: this.choice.move });
      return;
    }
    const reading = await this.ask("refusal", { clicks });
    if (!reading || this.choice !== before) return;
    this.choose(reading.chosen);
    if (reading.refusal) this.say(reading.refusal.message, "alarm");
  }

  async hint() {
    this.choose([]);
    this.say("Looking for a good move", "busy");
    const advice = await this.ask("hint");
    if (!advice) return;
    this.advice = advice;
    const chances = advice.proven ? `a proven ${advice.proven}` : `your chances: ${percent(advice.value)}`;
    this.say(`Try ${advice.move} (${chances})`);
    this.zoom.reveal(advice.clicks.at(-1));
  }

  async analyse() {
    this.reviewing = true;
    this.say("Reviewing the game", "busy");
    const review = await this.ask("review");
    this.reviewing = false;
    if (review) {
      this.note = null;
      this.list(this.view, review);
      this.annotate();
    }
    this.refresh();
    if (review) this.part("review").scrollIntoView({ block: "nearest" });
  }

  /** Brings the status line, the buttons and the marks on the board up to date. */
  refresh() {
    this.keepingFocus(() => {
      this.refreshPrompt();
      this.refreshBoard();
    });
  }

  refreshPrompt() {
    const { view, open, atEnd, choice } = this, status = this.part("status"), over = view.result !== "unfinished";
    const { text, tone = "" } = this.note ?? standing(view, this.number, choice.clicks);
    if (status.textContent !== text) status.textContent = text;
    status.className = tone;
    status.classList.toggle("capital", tone === "alarm" && !/^\S*[\d:]/.test(text)); // a cell, a move or an agent takes none
    this.root.dataset.open = open;
    const enabled = {
      undo: view.can_undo,
      hint: open && tone !== "busy",
      resign: !over && view.people.length,
      analyse: view.moves.length && !this.review && !this.reviewing && (view.paused || !view.computer_to_move),
    };
    for (const [id, on] of Object.entries(enabled)) this.part(id).ariaDisabled = !on;
    this.part("cancel").hidden = !(open && choice.clicks.length);
    this.part("resume").hidden = atEnd;
    this.part("play-on").hidden = !(atEnd && view.paused && view.computer_to_move);
  }

  refreshBoard() {
    const { view, open, atEnd, choice } = this, { state } = view;
    const marking = {
      next: open ? choice.next : new Set(),
      chosen: choice.clicks,
      advised: open && this.advice ? choice.restOf(this.advice.move) : [],
      pieces: atEnd ? state.pieces : {},
    };
    const mayMove = atEnd && view.result === "unfinished" && view.people.includes(state.to_move);
    showButtons(this.part("buttons"), mayMove ? state.buttons : [], marking);
    this.zoom.fit();
    mark(this.board, marking);
    this.cursor.place();
    showSeats(this.part("seats"), this.board, view);
  }
}

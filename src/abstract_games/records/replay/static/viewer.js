// The board, the move list and the graph: what the replay page, the play page and the widget share.
import { add, icon, percent } from "./elements.js";
import { Graph } from "./graph.js";
import { paint } from "./motion.js";

const VIEWER = `
<section id="stage">
  <div id="board"></div>
  <nav id="steps" aria-label="Step through the game">
    <button id="first" aria-label="Start" title="Start (Home)">${icon("M7 6v12M17 6l-6 6 6 6")}</button>
    <button id="previous" aria-label="Back" title="Back (left arrow)">${icon("M15 6l-6 6 6 6")}</button>
    <span id="counter"></span>
    <button id="next" aria-label="Next" title="Next (right arrow)">${icon("M9 6l6 6-6 6")}</button>
    <button id="last" aria-label="End" title="End (End)">${icon("M17 6v12M7 6l6 6-6 6")}</button>
  </nav>
</section>
<section id="panel">
  <figure id="review" hidden></figure>
  <div id="now" aria-live="polite"><p id="verdict"></p><ul id="events"></ul><p id="comment" class="comment"></p></div>
  <div id="moves" role="group" aria-label="Moves"></div>
  <details id="details">
    <summary>Position and tags</summary>
    <code id="position"></code>
    <dl id="tags"></dl>
  </details>
</section>`;

/** Shows a game. `fetchFrame(number)` is to call `show`; `keys` is where the arrow keys are heard. */
export class Viewer {
  constructor(root, keys, fetchFrame) {
    Object.assign(this, { root, fetchFrame });
    root.classList.add("viewer");
    root.innerHTML = VIEWER;
    const steps = {
      first: () => this.seek(0),
      previous: () => this.seek(this.wanted - 1),
      next: () => this.seek(this.wanted + 1),
      last: () => this.seek(Infinity),
    };
    for (const [id, step] of Object.entries(steps)) this.part(id).addEventListener("click", step);
    const byKey = { Home: steps.first, ArrowLeft: steps.previous, ArrowRight: steps.next, End: steps.last };
    keys.addEventListener("keydown", (event) => {
      const taken = event.defaultPrevented || event.target.closest("input, select, dialog") || !root.offsetWidth;
      if (byKey[event.key] && !(taken || event.altKey || event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        byKey[event.key]();
      }
    });
    this.graph = new Graph(this.part("review"), (number) => this.seek(number));
  }

  part(id) {
    return this.root.querySelector(`#${id}`);
  }

  seek(number) {
    this.wanted = Math.max(0, Math.min(number, this.game.moves.length));
    this.fetchFrame(this.wanted);
  }

  /** Fills in the moves, the tags and, given a review, the graph. */
  list(game, review) {
    Object.assign(this, { game, review });
    this.blunders = new Map(review?.blunders.map((blunder) => [blunder.number, blunder]));
    const list = this.part("moves"), tags = this.part("tags");
    list.replaceChildren();
    if (game.comment) add(list, "p", game.comment, "comment");
    let turn;
    this.buttons = game.moves.map((move, index) => {
      const previous = game.moves[index - 1], starts = move.turn !== previous?.turn;
      if (starts || previous.comment) {
        turn = add(list, "div", "", `turn player-${move.player}`);
        add(turn, "span", starts ? move.turn : "", "number");
      }
      const button = add(turn, "button", move.move, this.blunders.has(index + 1) ? "blunder" : "");
      if (button.className) button.title = "A blunder";
      button.addEventListener("click", () => this.seek(index + 1));
      if (move.comment) add(list, "p", move.comment, "comment");
      return button;
    });
    tags.replaceChildren();
    for (const [name, value] of Object.entries(game.tags)) {
      add(tags, "dt", name);
      add(tags, "dd", value);
    }
    this.graph.plot(game.moves, review);
  }

  /** Shows the position after so many moves. One step forward is animated. */
  show(number, frame) {
    const ended = paint(this.part("board"), frame.board, number === this.number + 1 ? frame.motions : []);
    this.number = this.wanted = number;
    this.part("events").replaceChildren();
    for (const events of number ? [...(frame.earlier ?? []), frame.events] : [["the starting position"]]) {
      const item = add(this.part("events"), "li");
      events.forEach((event, index) => add(item, "span", index ? `; ${event}` : event));
    }
    this.part("position").textContent = frame.position;
    this.annotate();
    return ended;
  }

  /** Brings all that points at the position shown up to date. */
  annotate() {
    const { number, game } = this, count = game.moves.length, blunder = this.blunders.get(number);
    this.part("comment").textContent = (number ? game.moves[number - 1] : game).comment;
    this.part("verdict").textContent = blunder
      ? `A blunder (−${percent(blunder.loss)}). Better was ${blunder.best}.` : "";
    // Everything counts turns, as the move list and a record do.
    this.part("counter").textContent = `Turn ${game.moves[number - 1]?.turn ?? 0} of ${game.moves.at(-1)?.turn ?? 0}`;
    for (const id of ["first", "previous"]) this.part(id).ariaDisabled = number === 0;
    for (const id of ["next", "last"]) this.part(id).ariaDisabled = number === count;
    this.graph.pointAt(number);
    const list = this.part("moves"), button = this.buttons[number - 1], top = button?.offsetTop ?? 0;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", "true");
    if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 40) {
      list.scrollTop = top - list.clientHeight / 2;
    }
  }
}

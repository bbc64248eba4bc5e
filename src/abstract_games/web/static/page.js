// The page: its two screens, the menu, and the browser's Back and Forward between them.
import { byId } from "../../records/replay/static/elements.js";
import { Game } from "./game.js";
import { showCards, showShelf, variantOf } from "./lobby.js";
import { choicesOf, Setup } from "./setup.js";
import { showFileGames, showRules } from "./sheets.js";
import { shelf } from "./shelf.js";

export function complain(text = "") {
  byId("trouble").hidden = !text;
  byId("trouble").firstChild.textContent = text;
}

function showScreen(id, title, variant) {
  if (byId(id).hidden) scrollTo(0, 0);
  for (const screen of ["lobby", "table"]) byId(screen).hidden = screen !== id;
  document.title = byId("title").textContent = title;
  byId("variant").textContent = variant;
}

/** `call(route, body)` is the transport. It promises an answer, and its body is an object or a file. */
export class Page {
  constructor(call) {
    Object.assign(this, { call, game: new Game(byId("table"), call, complain), visits: 0 });
    const actions = {
      home: () => history.state?.screen === "table" && history.back(),
      new: () => this.setup?.show(choicesOf(this.game.table.view)) || history.back(),
      "show-rules": () => showRules(this.game.table),
      save: () => this.game.save(),
      open: () => byId("file").click(),
      dismiss: () => complain(),
    };
    for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);
    for (const button of document.querySelectorAll("dialog .close")) {
      button.addEventListener("click", () => button.closest("dialog").close());
    }
    byId("file").addEventListener("change", () => this.openFile(byId("file").files[0]));
    addEventListener("popstate", () => this.follow());
    for (const change of ["storage", "pageshow"]) addEventListener(change, () => byId("lobby").hidden || this.listKept());
  }

  async start() {
    const draft = history.state?.setup;
    if (!history.state) {
      history.replaceState({ screen: "lobby" }, "");
      if (shelf.current) history.pushState({ screen: "table" }, "");
    }
    const [catalogue] = await Promise.all([this.call("games"), this.follow()]);
    this.setup = new Setup(catalogue, this.call, (view) => this.showTable(view, { running: true }));
    showCards(catalogue, (entry) => this.setup.show({ game: entry.name }));
    if (draft) this.setup.show(draft);
  }

  /** Shows the screen that the browser's history is at. */
  async follow() {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    if (history.state?.screen === "table" && shelf.current && (await this.open(shelf.current))) return;
    const wasAtTable = !byId("table").hidden;
    this.visits++;
    this.game.leave();
    history.replaceState({ screen: "lobby" }, "");
    showScreen("lobby", "Abstract games", "");
    this.listKept();
    if (wasAtTable) byId("home").focus();
  }

  listKept() {
    showShelf(this.call, (kept) => this.open(kept));
  }

  /** Says whether the game could be read. */
  async open({ id, record, running }, warnings = []) {
    const visit = ++this.visits;
    try {
      const view = await this.call("view", { record });
      if (visit === this.visits) this.showTable(view, { id, running }, warnings);
      return true;
    } catch (error) {
      complain(error.message);
      return false;
    }
  }

  showTable(view, how, warnings = []) {
    if (history.state?.screen !== "table") history.pushState({ screen: "table" }, "");
    complain([...warnings, ...view.warnings].join("\n"));
    showScreen("table", view.title, variantOf(view));
    this.game.start(view, how);
    this.game.table.shown.then(() => this.game.table.focus());
  }

  async openFile(file) {
    try {
      const about = new URLSearchParams({ name: file.name, game: this.game.table.view?.state.game ?? "" });
      const { games, warnings } = await this.call(`open?${about}`, file);
      const open = (game) => this.open(game, warnings.map((warning) => `${file.name}, ${warning}`));
      if (games.length === 1) await open(games[0]);
      else showFileGames(file.name, games, open);
    } catch (error) {
      complain(`Cannot open ${file.name}: ${error.message}`);
    } finally {
      byId("file").value = "";
    }
  }
}

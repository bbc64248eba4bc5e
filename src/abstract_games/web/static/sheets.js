// What is shown over the table: the rules, and the games of a file.
import { add, byId } from "../../records/replay/static/elements.js";
import { listGame } from "./lobby.js";
import { explainRules } from "./rules.js";

function showSheet(title) {
  byId("sheet-title").textContent = title;
  byId("sheet-body").replaceChildren();
  byId("sheet").showModal();
  return byId("sheet-body");
}

export function showRules(table) {
  explainRules(showSheet(`How to play ${table.view.title}`), table);
}

export function showFileGames(name, games, open) {
  const list = add(showSheet(`The games in ${name}`), "ul");
  games.forEach((game, index) => listGame(list, `${index + 1}. ${game.title}`, [game.summary], () => {
    byId("sheet").close();
    open(game);
  }));
}

// The replay page: a viewer over frames that are all in the file.
import { add, byId } from "./elements.js";
import { Viewer } from "./viewer.js";

const { lines, games } = JSON.parse(byId("data").textContent);
let frames;

const viewer = new Viewer(byId("viewer"), document, (number) => {
  const frame = frames[number];
  viewer.show(number, { ...frame, board: frame.board.map((line) => lines[line]).join("\n") });
});

function select(game) {
  frames = game.frames;
  document.title = `${game.title}: ${game.summary}`;
  byId("title").textContent = game.title;
  byId("summary").textContent = game.summary;
  viewer.list(game, game.review);
  viewer.seek(0);
}

games.forEach((game, index) => add(byId("games"), "option", `${index + 1}. ${game.title}: ${game.summary}`));
byId("games").hidden = games.length === 1;
byId("games").addEventListener("change", (event) => select(games[event.target.selectedIndex]));
byId("details").open = true;
select(games[0]);

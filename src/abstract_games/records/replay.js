
"use strict";
// Only a board is inserted as markup. Tags, comments and moves always go in as text.
const byId = (id) => document.getElementById(id);
const { lines, games } = JSON.parse(byId("data").textContent);
let frames, buttons, current;

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function show(number) {
  buttons[current]?.removeAttribute("aria-current");
  current = Math.max(0, Math.min(number, frames.length - 1));
  const frame = frames[current], button = buttons[current], list = byId("moves");
  byId("board").innerHTML = frame.board.map((line) => lines[line]).join("\n");
  byId("events").replaceChildren();
  for (const event of current ? frame.events : ["The start. Step with the buttons or the arrow keys."]) {
    add(byId("events"), "li", event);
  }
  byId("comment").textContent = frame.comment;
  byId("position").textContent = frame.position;
  byId("counter").textContent = `${current} / ${frames.length - 1}`;
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === frames.length - 1);
  button?.setAttribute("aria-current", "true");
  const top = button ? button.offsetTop : 0;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 40) {
    list.scrollTop = top - list.clientHeight / 2;
  }
}

function select(game) {
  frames = game.frames;
  document.title = byId("title").textContent = game.title;
  byId("tags").replaceChildren();
  for (const [name, value] of game.tags) {
    add(byId("tags"), "dt", name);
    add(byId("tags"), "dd", value);
  }
  const list = byId("moves");
  list.replaceChildren();
  let turn;
  buttons = frames.map((frame, number) => {
    let button;
    if (number) {
      const starts = frame.turn !== frames[number - 1].turn;
      if (starts || frames[number - 1].comment) turn = add(list, "span", "", "turn");
      if (starts) add(turn, "span", `${frame.turn}.`, "number");
      button = add(turn, "button", frame.move);
      button.addEventListener("click", () => show(number));
    }
    if (frame.comment) add(list, "span", frame.comment, "comment");
    return button;
  });
  show(0);
}

const steps = {
  first: () => show(0),
  previous: () => show(current - 1),
  next: () => show(current + 1),
  last: () => show(Infinity),
};
const keys = { Home: steps.first, ArrowLeft: steps.previous, ArrowRight: steps.next, End: steps.last };
for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", step);
document.addEventListener("keydown", (event) => {
  if (keys[event.key] && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    keys[event.key]();
  }
});

games.forEach((game, index) => add(byId("games"), "option", `${index + 1}. ${game.title}`));
byId("games").hidden = games.length === 1;
byId("games").addEventListener("change", (event) => select(games[event.target.selectedIndex]));
select(games[0]);

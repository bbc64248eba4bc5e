// The first screen: the games that can be started, and those that the browser has kept.
import { add, byId } from "../../records/replay/static/elements.js";
import { shelf } from "./shelf.js";

/** What sets these rules apart from the usual ones. */
export const variantOf = (view) => view.state.rules.replace(/^standard(,|$)/, "").replaceAll(",", ", ");

function addPicture(parent, markup = "") {
  return Object.assign(add(parent, "span", "", "picture"), { inert: true, innerHTML: markup });
}

export function showCards(catalogue, setUp) {
  for (const entry of catalogue.games) {
    const card = add(add(byId("cards"), "li"), "button", "", "card");
    card.dataset.game = entry.name;
    addPicture(card, entry.picture);
    add(card, "strong", entry.title);
    card.addEventListener("click", () => setUp(entry));
  }
  byId("broken").textContent = catalogue.broken.map(({ name, error }) => `${name} is left out: ${error}`).join("\n");
}

export function listGame(list, title, details, open) {
  const item = add(list, "li", "", "kept"), button = add(item, "button"), words = add(button, "span", "", "words");
  add(words, "strong", title);
  for (const detail of details) add(words, "small", detail);
  button.addEventListener("click", open);
  return item;
}

/** Only its record is kept, so a game's picture and last move are asked for once it comes into sight. */
function illustrate(item, record, call) {
  const picture = addPicture(item.firstChild);
  const watcher = new IntersectionObserver(async (changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    watcher.disconnect();
    const view = await call("view", { record }).catch(() => null); // opening the game will say why
    if (!view) return;
    const last = view.moves.at(-1);
    picture.innerHTML = view.frame.board;
    item.querySelector("strong").textContent = [view.title, variantOf(view)].filter(Boolean).join(", ");
    item.querySelector("small:last-child").append(last ? `, turn ${last.turn}: ${last.move}` : ", not begun");
  });
  watcher.observe(item);
}

export function showShelf(call, open) {
  const { games } = shelf;
  byId("shelf").hidden = !games.length;
  byId("kept").replaceChildren();
  for (const kept of games) {
    const time = new Date(kept.time).toLocaleString("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
    const item = listGame(byId("kept"), kept.title, [kept.summary, time], () => open(kept));
    illustrate(item, kept.record, call);
    const discard = add(item, "button", "×", "discard");
    discard.title = discard.ariaLabel = `Delete this game of ${kept.title}`;
    discard.addEventListener("click", () => {
      if (!confirm(`${discard.title}?`)) return;
      shelf.discard(kept.id);
      showShelf(call, open);
      byId("lobby").querySelector("button").focus();
    });
  }
}

// Who is playing: their names, and the two cards that show whose turn it is.
import { add, draw } from "../../records/replay/static/elements.js";

/** A tag's name may be in any letter case. */
export const tagOf = (view, name) => Object.entries(view.tags).find(([each]) => each.toLowerCase() === name)?.[1];

export const seatOf = (view, player) => tagOf(view, player === 1 ? "first" : "second")?.trim() || "human";

export function nameOf(view, player) {
  const seat = seatOf(view, player), alone = view.people.length === 1;
  if (seat === "human") return alone ? { name: "You", detail: `player ${player}` } : { name: `Player ${player}`, detail: "" };
  if (seat === "computer") return { name: "Computer", detail: view.level ? `level ${view.level}` : "no level" };
  if (seat === "random") return { name: "Computer", detail: "at random" };
  return { name: seat, detail: view.people.includes(player) ? `player ${player}` : "a program" };
}

export function showSeats(row, board, view) {
  const { result, state } = view;
  row.replaceChildren();
  for (const player of [1, 2]) {
    const active = result === "unfinished" ? state.to_move === player : result === ["first", "second"][player - 1];
    const seat = add(row, "div", "", active ? "seat active" : "seat"), { name, detail } = nameOf(view, player);
    const emblem = board.querySelector(`[data-player="${player}"]`), box = emblem?.getBBox();
    const badge = add(seat, "span", box?.width ? "" : player, "badge");
    if (box?.width) {
      const viewBox = [box.x - 1, box.y - 1, box.width + 2, box.height + 2].join(" ");
      draw(badge, "svg", { viewBox, role: "img", "aria-label": `Player ${player}` }).append(...emblem.cloneNode(true).children);
    }
    add(seat, "strong", name).title = name;
    add(seat, "small", detail);
  }
}

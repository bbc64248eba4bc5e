// The keyboard's place on the board. The arrow keys go from target to target, whatever the board's shape.
import { boxIn } from "../../records/replay/static/elements.js";
import { markFocus, targetsOf } from "./marks.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CONE = 0.7; // the tangent of 35°, which takes in the next row of hexagons but no diagonal of squares

/** The nearest target that lies roughly that way, or else the least far off it. */
function neighbour(targets, from, [right, down]) {
  const picture = from.ownerSVGElement, here = boxIn(picture, from);
  const costs = targets.map((target) => {
    const box = boxIn(picture, target), x = box.x - here.x, y = box.y - here.y;
    const ahead = x * right + y * down, aside = Math.abs(x * down + y * right);
    if (ahead < 1) return Infinity;
    // Of two that are as near, the one in the same file wins, so that Up undoes Down.
    const turnsOff = target.dataset.target[0] !== from.dataset.target[0];
    return aside <= CONE * ahead ? Math.hypot(x, y) * (turnsOff ? 1.05 : 1) : 1e6 + ahead + 4 * aside;
  });
  const least = Math.min(...costs);
  return least === Infinity ? from : targets[costs.indexOf(least)];
}

export class Cursor {
  constructor(board, press) {
    this.board = board;
    board.addEventListener("keydown", (event) => {
      const from = event.target.closest("[data-target]"), presses = event.key === "Enter" || event.key === " ";
      if (!from || event.altKey || event.ctrlKey || event.metaKey || !(presses || ARROWS[event.key])) return;
      event.preventDefault();
      const to = presses ? from : neighbour(targetsOf(board), from, ARROWS[event.key]);
      this.name = to.dataset.target;
      to.focus();
      if (presses && !event.repeat) press(this.name);
    });
    board.addEventListener("focusin", (event) => {
      this.name = event.target.dataset.target;
      this.place();
      markFocus(board);
    });
    board.addEventListener("focusout", () => board.querySelector(".focus")?.remove());
  }

  /** Makes one target the board's stop for Tab, and gives it: the last one used, or else one to play. */
  place() {
    const targets = targetsOf(this.board);
    const stop = targets.find((target) => target.dataset.target === this.name)
      ?? this.board.querySelector(".legal") ?? targets[0];
    for (const target of targets) target.setAttribute("tabindex", target === stop ? 0 : -1);
    return stop;
  }
}

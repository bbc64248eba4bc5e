// Putting a picture on the board, and moving its pieces from where they were.
import { boxIn, draw, isColumn } from "./elements.js";

export const BEAT = 260; // milliseconds

const piecesAt = (board, cell) => board.querySelectorAll(`.piece[data-at="${CSS.escape(cell)}"]`);
const zoomOf = (picture, piece) => picture.getScreenCTM().a / piece.parentNode.getScreenCTM().a;

/** A new piece falls down its column if it is in one, and otherwise is set down from above. */
function entrance(picture, piece) {
  const at = boxIn(picture, piece), boxes = [...picture.querySelectorAll("[data-target]")].map((each) => boxIn(picture, each));
  const column = boxes.find((box) => isColumn(box) && Math.abs(box.x - at.x) < box.width / 2);
  const start = column ? `translateY(${(column.y - column.height / 2 - at.y) * zoomOf(picture, piece)}px)` : "scale(1.5)";
  return { transform: [start, "none"], opacity: [0, 1, 1] };
}

/** A piece shrinks away, after travelling to its goal if it has one. */
function departure(piece, goal) {
  if (!goal) return { transform: ["none", "scale(.3)"], opacity: [1, 0] };
  const from = boxIn(piece.parentNode, piece), to = boxIn(piece.parentNode, goal);
  const there = `translate(${to.x - from.x}px, ${isColumn(to) ? 0 : to.y - from.y}px)`;
  return { transform: ["none", there, `${there} scale(.3)`], opacity: [1, 1, 0] };
}

/** Puts a picture on the board, and gives a promise of the end of its pieces' motions. */
export function paint(board, markup, motions) {
  const old = board.querySelector("svg");
  const still = !old?.getBoundingClientRect().width || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const steps = (still ? [] : motions).map(({ beat, source, target, towards }) => {
    const was = source && piecesAt(board, source[0])[source[1]];
    const matrix = was && old.getScreenCTM().inverse().multiply(was.parentNode.getScreenCTM());
    return { beat, target, towards, was, matrix, from: was && boxIn(old, was), travels: source && target && source[0] !== target[0] };
  });
  board.innerHTML = markup;
  const picture = board.querySelector("svg");
  const { width, height } = picture?.viewBox.baseVal ?? {};
  board.style.setProperty("--shape", width ? width / height : 1.5);

  const beats = [...new Set(steps.map((step) => step.beat))].sort((a, b) => a - b);
  const pace = Math.min(BEAT, (4 * BEAT) / beats.length);
  const running = [];
  // A piece may have a transform of its own, so it is a group around it that moves.
  function animate(piece, keyframes, timing) {
    const mover = draw(piece.parentNode, "g", { class: "mover" });
    piece.replaceWith(mover);
    mover.append(piece);
    const options = { duration: BEAT, easing: "cubic-bezier(.3, .7, .3, 1)", fill: "both", ...timing };
    running.push(mover.animate(keyframes, options).finished);
    return running.at(-1);
  }
  const arrivals = steps.map(({ target }) => target && piecesAt(board, target[0])[target[1]]);
  steps.forEach(({ beat, towards, was, matrix, from, travels }, index) => {
    const piece = arrivals[index], delay = pace * beats.indexOf(beat);
    if (was && piece && travels) {
      const to = boxIn(picture, piece), zoom = zoomOf(picture, piece);
      const offset = `translate(${(from.x - to.x) * zoom}px, ${(from.y - to.y) * zoom}px)`;
      animate(piece, { transform: [offset, "none"] }, { delay, duration: 1.4 * BEAT });
      return;
    }
    if (was) {
      const { a, b, c, d, e, f } = matrix;
      const ghost = draw(picture, "g", { transform: `matrix(${[a, b, c, d, e, f]})`, "pointer-events": "none" });
      was.classList.remove("piece");
      ghost.append(was);
      const goal = towards && picture.querySelector(`[data-target="${CSS.escape(towards)}"]`);
      const exit = piece ? { transform: ["none", "scaleX(0)"] } : departure(was, goal);
      animate(was, exit, { delay, duration: BEAT * (piece ? 0.5 : goal ? 2 : 1), easing: "ease-in" }).then(() => ghost.remove());
    }
    if (piece && was) animate(piece, { transform: ["scaleX(0)", "none"] }, { delay: delay + BEAT / 2 });
    else if (piece) animate(piece, entrance(picture, piece), { delay });
  });
  return Promise.allSettled(running);
}

// What is drawn over a picture's targets: those that can be clicked, the choice so far, a hint, the focus.
import { boxIn, draw, isColumn } from "../../records/replay/static/elements.js";

export const targetsOf = (board) => [...board.querySelectorAll("[data-target]")];

function label(name, stack, playable) {
  const top = stack.at(-1), owner = top?.owner ? `player ${top.owner}'s ` : "";
  return [name, top && owner + top.kind, stack.length > 1 && `${stack.length} in all`, playable && "playable"]
    .filter(Boolean).join(", ");
}

/** Where a mark goes: in the middle of a target, or at the top of a column, clear of its stack. */
function spotOf(picture, target) {
  const box = boxIn(picture, target), size = Math.min(box.width, box.height), column = isColumn(box);
  return { cx: box.x, cy: column ? box.y - (box.height - size) / 2 : box.y, size, column };
}

function count(layer, { cx, cy, size }, times, className) {
  draw(layer, "circle", { cx, cy, r: size * 0.26, class: className });
  draw(layer, "text", { x: cx, y: cy, "font-size": size * 0.32 }).textContent = times;
}

/** A copy of the target's shape, pale under dark, so that it shows on any board. */
function trace(layer, picture, target, className) {
  const { a, b, c, d, e, f } = picture.getScreenCTM().inverse().multiply(target.getScreenCTM());
  const group = draw(layer, "g", { class: `trace ${className}`, transform: `matrix(${[a, b, c, d, e, f]})` });
  for (const stroke of ["halo", "ink"]) {
    const copy = group.appendChild(target.cloneNode());
    for (const name of copy.getAttributeNames()) {
      if (/^(data-|aria-|role|tabindex|transform|pointer-events)/.test(name)) copy.removeAttribute(name);
    }
    copy.setAttribute("class", stroke);
  }
}

/** `next` is the set of names that can be clicked now; `chosen` and `advised` are lists of clicks. */
export function mark(board, { next, chosen, advised, pieces }) {
  const picture = board.querySelector("svg"), targets = targetsOf(board);
  picture?.querySelector(".marks")?.remove();
  if (!targets.length) return;
  picture.setAttribute("role", "group");
  for (const shortcut of board.querySelectorAll("[data-presses]")) {
    shortcut.classList.toggle("pressable", next.has(shortcut.dataset.presses));
  }
  for (const target of targets) {
    const name = target.dataset.target;
    target.setAttribute("role", "button");
    target.setAttribute("aria-label", label(name, pieces[name] ?? [], next.has(name)));
    target.classList.toggle("legal", next.has(name));
    target.classList.toggle("picked", chosen.includes(name));
    target.classList.toggle("advised", advised.includes(name));
  }
  if (!picture.getBoundingClientRect().width) return; // hidden, as in a notebook at first
  const spots = targets.map((target) => spotOf(picture, target));
  const layer = draw(picture, "g", { class: "marks", "aria-hidden": true });
  const inOrder = advised.filter((name) => targets.some((target) => target.dataset.target === name));
  targets.forEach((target, index) => {
    const name = target.dataset.target, spot = spots[index], { cx, cy, size, column } = spot;
    const times = chosen.filter((each) => each === name).length;
    const steps = inOrder.flatMap((each, place) => (each === name ? [place + 1] : []));
    if (steps.length) trace(layer, picture, target, "hint");
    if (times > 1) count(layer, spot, `×${times}`, "count");
    else if (steps.length > 1) count(layer, spot, `×${steps.length}`, "step");
    else if (steps.length) count(layer, spot, inOrder.length > 1 ? steps[0] : "!", "step");
    else if (next.has(name) && !times && target.dataset.mark !== "outline") {
      const ring = pieces[name] && !column;
      draw(layer, "circle", { cx, cy, r: size * (ring ? 0.47 : 0.105), class: ring ? "ring" : "dot" });
    }
  });
  markFocus(board);
}

export function markFocus(board) {
  const layer = board.querySelector(".marks"), target = board.querySelector("[data-target]:focus-visible");
  layer?.querySelector(".focus")?.remove();
  if (layer && target) trace(layer, layer.ownerSVGElement, target, "focus");
}

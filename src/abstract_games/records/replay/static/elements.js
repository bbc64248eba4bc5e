// Making and measuring elements. Only a board is ever inserted as markup: all else goes in as text.

export const byId = (id) => document.getElementById(id);

export const percent = (share) => `${Math.round(100 * share)}%`;

export const icon = (path) => `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;

export function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

export function draw(parent, tag, attributes = {}) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

/** The element's box, in the units of another element of a picture. */
export function boxIn(space, element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const toSpace = space.getScreenCTM().inverse();
  const from = new DOMPoint(left, top).matrixTransform(toSpace);
  const to = new DOMPoint(right, bottom).matrixTransform(toSpace);
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, width: to.x - from.x, height: to.y - from.y };
}

export const isColumn = (box) => box.height > 3.5 * box.width;

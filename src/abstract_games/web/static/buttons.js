// The buttons under the board, for the clicks that have no place on it.
import { add } from "../../records/replay/static/elements.js";

export function showButtons(row, names, { next, chosen, advised }) {
  // Buttons that stay are kept, and so is the keyboard's place on them.
  if (JSON.stringify(names) !== row.dataset.names) {
    row.dataset.names = JSON.stringify(names);
    row.replaceChildren();
    for (const name of names) add(row, "button", name, "pill").dataset.button = name;
  }
  for (const button of row.children) {
    const name = button.dataset.button;
    button.classList.toggle("legal", next.has(name));
    button.classList.toggle("advised", advised.includes(name));
    button.ariaPressed = chosen.includes(name);
  }
}

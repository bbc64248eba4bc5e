// On a narrow screen, a board whose targets are too small for a finger is enlarged, and can be dragged.
import { targetsOf } from "./marks.js";

const NARROW = "(max-width: 36rem)";
const TOO_SMALL = 30; // pixels
const ENLARGED = 36;

export class Zoom {
  constructor(board, button, changed) {
    Object.assign(this, { board, button, wanted: true });
    button.addEventListener("click", () => {
      this.wanted = !this.wanted;
      changed();
    });
  }

  fit() {
    const { board, button } = this, picture = board.querySelector("svg");
    const sizes = targetsOf(board).map((target) => target.getBoundingClientRect())
      .map(({ width, height }) => Math.min(width, height)).sort((a, b) => a - b);
    const share = sizes[sizes.length >> 1] / picture?.getBoundingClientRect().width; // of a typical target
    button.hidden = !(matchMedia(NARROW).matches && share * board.clientWidth < TOO_SMALL);
    button.textContent = this.wanted ? "Whole board" : "Enlarge";
    const enlarged = this.wanted && !button.hidden, was = board.classList.contains("enlarged");
    board.classList.toggle("enlarged", enlarged);
    if (enlarged) board.style.setProperty("--enlarged", `${Math.round(ENLARGED / share)}px`);
    if (enlarged && !was) board.scrollLeft = (board.scrollWidth - board.clientWidth) / 2;
  }

  /** Drags the board so that a target is in sight. */
  reveal(name) {
    const target = targetsOf(this.board).find((each) => each.dataset.target === name);
    if (!target) return;
    const { left, right } = target.getBoundingClientRect(), frame = this.board.getBoundingClientRect();
    if (left < frame.left || right > frame.right) this.board.scrollLeft += (left + right - frame.left - frame.right) / 2;
  }
}

// On a narrow screen, a board whose targets are too small for a finger is enlarged, and can be dragged.
import { targetsOf } from "./marks.js";

const NARROW = "(max-width: 36rem)";
const TOO_SMALL = 30; // pixels
const ENLARGED = 36;
const LEAST_GAIN = 1.6;

export class Zoom {
  constructor(board, button, changed) {
    Object.assign(this, { board, button });
    button.addEventListener("click", () => {
      this.wanted = !board.classList.contains("enlarged");
      changed();
    });
  }

  fit() {
    const { board, button } = this, picture = board.querySelector("svg");
    // Faint targets, such as the gaps between cells, are thin. For them, enlarging is only offered.
    const all = targetsOf(board), cells = all.filter((target) => !("faint" in target.dataset));
    const sizes = cells.map((target) => target.getBoundingClientRect())
      .map(({ width, height }) => Math.min(width, height)).sort((a, b) => a - b);
    const share = sizes[sizes.length >> 1] / picture?.getBoundingClientRect().width; // of a typical target
    const tooSmall = share * board.clientWidth < TOO_SMALL;
    button.hidden = !(matchMedia(NARROW).matches && (tooSmall || cells.length < all.length));
    const enlarged = (this.wanted ?? tooSmall) && !button.hidden, was = board.classList.contains("enlarged");
    button.textContent = enlarged ? "Whole board" : "Enlarge";
    board.classList.toggle("enlarged", enlarged);
    const width = Math.max(ENLARGED / share, cells.length < all.length ? LEAST_GAIN * board.clientWidth : 0);
    if (enlarged) board.style.setProperty("--enlarged", `${Math.round(width)}px`);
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

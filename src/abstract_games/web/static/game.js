// The game on the page's table: asking for each change, keeping the result, and letting the computer reply.
import { shelf } from "./shelf.js";
import { Table } from "./table.js";

export class Game {
  constructor(root, call, complain) {
    Object.assign(this, { call, complain, latest: 0 }); // requests are numbered, so that a late answer is dropped
    this.table = new Table(root, document, {
      ask: (action, fields) => call(action, { record: this.table.view.record, ...fields }),
      change: (action, fields) => this.change(action, fields),
    });
  }

  /** Puts another game on the table. The computer moves in it only if it is `running`. */
  start(view, { id, running }) {
    this.table.number = undefined; // nothing to animate from
    this.table.zoom.wanted = undefined; // another board has other needs
    this.accept({ ...view, paused: !running }, (shown) => shelf.open(shown, id));
  }

  leave() {
    this.latest++;
  }

  async change(action, fields = {}) {
    const number = ++this.latest, { id, record } = this;
    try {
      const view = await this.call(action, { record, ...fields });
      if (number === this.latest) this.accept(view, () => shelf.keep(view, { id, record }));
    } catch (error) {
      if (number === this.latest) throw error;
    }
  }

  accept(view, keep) {
    this.latest++;
    this.record = view.record;
    try {
      this.id = keep(view);
    } catch (error) {
      this.id = null;
      this.complain(`This browser cannot keep the game (${error.name}). Use Save before you leave.`);
    }
    const before = this.table.shown;
    this.table.present(view);
    if (!view.computer_to_move || view.paused) return;
    // The computer thinks while this move is shown, but gets no further ahead than that.
    const number = this.latest;
    before.then(() => number === this.latest && this.change("computer"))
      .catch((error) => this.table.shown.then(() => this.table.fail(error)));
  }

  save() {
    const address = URL.createObjectURL(new Blob([this.record], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href: address, download: `${this.table.view.state.game}.game` }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  }
}

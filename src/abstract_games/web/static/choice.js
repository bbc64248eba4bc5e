// A move that is being clicked. It is only ever matched against the orders that the game has given.

export class Choice {
  constructor(moves, clicks = []) {
    Object.assign(this, { moves, clicks });
    this.ways = moves.flatMap(({ move, orders }) => orders.map((order) => ({ move, order })))
      .filter(({ order }) => clicks.every((name, index) => order[index] === name));
  }

  /** The names that can be clicked now. */
  get next() {
    return new Set(this.ways.flatMap(({ order }) => order[this.clicks.length] ?? []));
  }

  /** The move that the clicks make, if they are all of one. */
  get move() {
    return this.ways.find(({ order }) => order.length === this.clicks.length)?.move;
  }

  /** The clicks that are left of this move, if these are the start of it. */
  restOf(move) {
    return this.ways.find((way) => way.move === move)?.order.slice(this.clicks.length) ?? [];
  }
}

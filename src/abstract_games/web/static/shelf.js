// Where games are kept: the tab's own in its session, and every one in the browser's storage.

// Published sites may share a host, and each has games of its own.
const FOLDER = location.pathname.replace(/[^/]*$/, "");
const SHELF = FOLDER === "/" ? "abstract-games:" : `abstract-games@${encodeURIComponent(FOLDER)}:`;

const newId = () => SHELF + crypto.getRandomValues(new Uint32Array(3)).join("-");

/** How much has happened in a game. A resignation counts, since it can be taken back too. */
const lengthOf = ({ moves, result, state }) => moves.length + (result !== "unfinished" && !state.outcome);

/** Nothing, if the browser allows no storage. That is reported when a game is to be kept. */
function stored(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

export const shelf = {
  /** This tab's game, as `{id, record, running}`. */
  get current() {
    return stored("sessionStorage", SHELF);
  },

  /** Every game, the latest first. */
  get games() {
    try {
      const ids = Object.keys(localStorage).filter((id) => id.startsWith(SHELF));
      return ids.map((id) => ({ id, ...stored("localStorage", id) })).filter((game) => game.record).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  },

  /**
   * Takes up a game that is new or has been opened, and gives its id. Another tab may have it too, or
   * it may be someone's only copy, so nothing that has happened in it so far is ever taken off the shelf.
   */
  open(view, id) {
    const twin = this.games.find((game) => game.record === view.record && (!id || game.id === id));
    id = twin?.id ?? id ?? newId();
    const entry = stored("localStorage", id);
    if (entry) localStorage.setItem(id, JSON.stringify({ ...entry, floor: Math.max(entry.floor ?? 0, lengthOf(view)) }));
    else if (lengthOf(view) || view.tags.Start) this.write(id, view, lengthOf(view));
    return this.hold(id, view);
  },

  /** Keeps what follows `earlier`, and gives its id: a new one, unless nothing would be lost under the old. */
  keep(view, earlier) {
    const entry = stored("localStorage", earlier.id), floor = entry?.floor ?? 0;
    const fits = earlier.id && (!entry || (entry.record === earlier.record && lengthOf(view) >= floor));
    const id = fits ? earlier.id : newId();
    this.write(id, view, fits ? floor : 0);
    return this.hold(id, view);
  },

  discard(id) {
    localStorage.removeItem(id);
    if (this.current?.id === id) sessionStorage.removeItem(SHELF);
  },

  write(id, { record, title, summary, moves }, floor) {
    localStorage.setItem(id, JSON.stringify({ record, title, summary, moves: moves.length, time: Date.now(), floor }));
  },

  hold(id, { record, paused }) {
    sessionStorage.setItem(SHELF, JSON.stringify({ id, record, running: !paused }));
    return id;
  },
};

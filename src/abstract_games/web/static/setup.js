// The form for a new game. Its choices are the fields of the request "new".
import { add, byId } from "../../records/replay/static/elements.js";
import { seatOf } from "./seats.js";

function addOption(fieldset, name, value, text = value) {
  Object.assign(add(add(fieldset, "label", text), "input"), { type: "radio", name, value });
}

/** The choices that would start this game again. */
export function choicesOf(view) {
  const { state, level, tags } = view;
  return { game: state.game, rules: state.rules, position: tags.Start, first: seatOf(view, 1), second: seatOf(view, 2), level, people: view.people };
}

export class Setup {
  /** `begin(view)` is given the new game. */
  constructor(catalogue, call, begin) {
    Object.assign(this, { catalogue, call, form: byId("choices") });
    for (const level of catalogue.levels) addOption(byId("levels"), "level", level);
    for (const agent of catalogue.agents) addOption(byId("opponents"), "opponent", agent);
    this.form.addEventListener("input", () => this.preview());
    this.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const view = await this.trial(this.choices);
      if (!view || !byId("setup").open) return;
      this.remember(null);
      byId("setup").close();
      begin(view);
    });
    byId("setup").addEventListener("close", () => byId("setup").open || this.remember(null));
  }

  /** So that a reload finds the form as it was. */
  remember(setup) {
    history.replaceState({ ...history.state, setup }, "");
  }

  field(name) {
    return this.form.querySelector(`fieldset [name=${name}]:checked`).value;
  }

  check(name, value, otherwise) {
    const options = [...this.form.querySelectorAll(`fieldset [name=${name}]`)];
    const named = (wanted) => options.find((option) => option.value === String(wanted));
    (named(value) ?? named(otherwise)).checked = true;
  }

  show({ game, rules = "", position, first = "human", second = "computer", level, people = [1] }) {
    const entry = this.catalogue.games.find((each) => each.name === game), words = rules.split(",");
    if (!entry) return false;
    this.game = game;
    byId("setup-title").textContent = entry.title;
    byId("preview").replaceChildren();
    this.showSeats([first, second], level, people);
    byId("rule-set").replaceChildren(...entry.rule_sets.map((name) => {
      return new Option(name, name, false, name === rules || words.includes(name));
    }));
    byId("rules-field").hidden = entry.rule_sets.length === 1;
    this.showParameters(entry.parameters, words);
    byId("start").value = position ?? "";
    byId("from-position").open = Boolean(position);
    byId("setup").showModal();
    this.preview();
    return true;
  }

  showSeats(seats, level, people) {
    const side = people[0] ?? 1, other = 3 - side;
    const names = [side, other].map((player) => (people.includes(player) ? seats[player - 1] : "human"));
    this.check("opponent", people.includes(other) ? "human" : seats[other - 1], "computer");
    this.check("side", side);
    this.check("level", level, this.catalogue.default_level);
    [byId("name-1").value, byId("name-2").value] = names.map((name) => (name === "human" ? "" : name));
  }

  showParameters(parameters, words) {
    byId("parameters").replaceChildren();
    for (const { name, choices, allowed, default: usual } of parameters) {
      const field = add(add(byId("parameters"), "label", name.replaceAll("_", " ")), choices ? "select" : "input");
      field.append(...(choices ?? []).map((choice) => new Option(choice)));
      const value = words.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1) ?? usual;
      Object.assign(field, { name, value, title: allowed }).dataset.usual = usual;
    }
  }

  get choices() {
    const opponent = this.field("opponent"), people = opponent === "human" ? [1, 2] : [Number(this.field("side"))];
    const [first, second] = [1, 2].map((player) => {
      return people.includes(player) ? byId(`name-${people.indexOf(player) + 1}`).value.trim() || "human" : opponent;
    });
    const parameters = [...byId("parameters").querySelectorAll("[name]")]
      .filter(({ value, dataset }) => value !== dataset.usual) // a rule set may have no use for the others
      .map(({ name, value }) => `${name}=${value}`);
    const rules = [byId("rule-set").value, ...parameters].join(","), position = byId("start").value.trim() || null;
    return { game: this.game, rules, position, first, second, people, level: opponent === "computer" ? Number(this.field("level")) : null };
  }

  /** The game that these choices start, or nothing if they start none or have been changed since. */
  async trial(choices) {
    const { people, ...fields } = choices;
    const view = await this.call("new", fields).catch((error) => ({ error: error.message }));
    if (JSON.stringify(choices) !== JSON.stringify(this.choices)) return null;
    const mistaken = !view.error && people.find((player) => !view.people.includes(player));
    const problem = mistaken ? `“${seatOf(view, mistaken)}” is the name of a program. Choose another.` : view.error;
    byId("setup-error").textContent = problem ?? "";
    return problem ? null : view;
  }

  async preview() {
    const { choices } = this, together = choices.people.length === 2;
    this.remember(choices);
    byId("sides").hidden = together;
    byId("levels").hidden = choices.level === null;
    byId("name-1").parentNode.firstChild.textContent = together ? "Player 1’s name" : "Your name";
    byId("name-2").parentNode.hidden = !together;
    const view = await this.trial(choices);
    if (!view) return;
    byId("preview").innerHTML = view.frame.board;
    if (!choices.position) byId("start").placeholder = view.state.position;
  }
}

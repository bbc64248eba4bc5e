// The widget: a table whose requests go to Python, which holds the game and plays the computer's moves.
import { add } from "../../records/replay/static/elements.js";
import { explainRules } from "./rules.js";
import { Table } from "./table.js";

export default {
  render({ model, el }) {
    const host = add(el, "div"), shadow = host.attachShadow({ mode: "open" });
    host.dataset.lmSuppressShortcuts = "true"; // JupyterLab would take the arrow keys
    add(shadow, "style", model.get("_style"));
    const root = add(shadow, "div"), waiting = new Map();

    const request = (action, fields) => new Promise((resolve, reject) => {
      const id = String(Math.random());
      waiting.set(id, { resolve, reject });
      model.send({ id, action, record: table.view.record, ...fields });
    });
    function receive({ id, answer, error }) {
      if (error === undefined) waiting.get(id)?.resolve(answer);
      else waiting.get(id)?.reject(new Error(error));
      waiting.delete(id);
    }
    const table = new Table(root, root, { ask: request, change: request });
    const rules = add(root, "details", "", "rules"), heading = add(rules, "summary"), words = add(rules, "div");
    rules.addEventListener("toggle", () => (rules.open ? explainRules(words, table) : words.replaceChildren()));
    function present() {
      const view = model.get("_view");
      if (view.description.join() !== table.view?.description.join()) rules.open = false;
      heading.textContent = `How to play ${view.title}`;
      table.present({ ...view });
    }
    model.on("msg:custom", receive);
    model.on("change:_view", present);
    present();
    return () => {
      model.off("msg:custom", receive);
      model.off("change:_view", present);
    };
  },
};

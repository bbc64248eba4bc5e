// The rules of the game on a table, in the game's own words, and what to click.
import { add } from "../../records/replay/static/elements.js";

export async function explainRules(parent, table) {
  const { description } = table.view;
  for (const paragraph of description.length ? description : ["This game does not describe its rules."]) {
    add(parent, "p", paragraph);
  }
  const clicking = add(parent, "p", "Whatever you can click is marked in green.", "clicking");
  if (table.board.querySelector("[data-faint]")) clicking.append(" Some marks show only when you point at them.");
  const { sentences } = await table.backend.ask("clicking", {}).catch((error) => ({ sentences: [error.message] })) ?? {};
  clicking.append(["", ...(sentences ?? [])].join("\n"));
}

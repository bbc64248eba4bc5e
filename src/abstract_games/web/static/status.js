// What the line under the board says when there is no news.
import { nameOf, tagOf } from "./seats.js";

function verdict(view) {
  const { result, state } = view, { name } = nameOf(view, result === "first" ? 1 : 2);
  const who = result === "draw" ? "A draw" : `${name} ${name === "You" ? "win" : "wins"}`;
  const reason = state.outcome?.reason.replaceAll("-", " ") ?? tagOf(view, "termination");
  return reason === "resigned" ? `${who} by resignation` : `${who}: ${reason}`;
}

/** `number` is how many of the moves are shown, and `chosen` the clicks of a move that is under way. */
export function standing(view, number, chosen) {
  const { moves, state, task } = view, { name } = nameOf(view, state.to_move), last = moves[number - 1];
  if (number < moves.length) return { text: last ? `Turn ${last.turn}, after ${last.move}` : "At the start" };
  if (view.result !== "unfinished") return { text: verdict(view), tone: "over" };
  if (!view.people.includes(state.to_move)) {
    if (view.paused || !view.computer_to_move) return { text: "The game is stopped" };
    return { text: `${name === "Computer" ? "The computer" : name} is thinking`, tone: "busy" };
  }
  if (chosen.length) return { text: `Chosen: ${chosen.join(", ")}` };
  return { text: `${name === "You" && task.startsWith("to ") ? "Your turn" : name} ${task}` };
}

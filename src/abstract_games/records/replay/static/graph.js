// The graph of a reviewed game.
import { add, draw, percent } from "./elements.js";

export class Graph {
  constructor(figure, seek) {
    this.figure = figure;
    figure.innerHTML = `<div id="graph"></div><figcaption><span id="chances"></span><span id="blunders"></span></figcaption>`;
    this.area = figure.firstChild;
    this.area.addEventListener("click", (event) => {
      const { left, width } = this.area.getBoundingClientRect(), onBlunder = event.target.dataset.number;
      seek(Number(onBlunder ?? Math.round(((event.clientX - left) / width) * (this.scores.length - 1))));
    });
  }

  plot(moves, review) {
    this.scores = review?.scores ?? [];
    this.figure.hidden = !this.scores.length;
    if (this.figure.hidden) return;
    const step = 100 / moves.length, at = (number) => [step * number, 96 - 92 * this.scores[number]];
    const line = this.scores.map((_, number) => at(number)).join(" ");
    this.area.replaceChildren();
    const chart = draw(this.area, "svg", {
      viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": "Player 1's chances after each move",
    });
    draw(chart, "polygon", { points: `0,100 ${line} 100,100`, class: "area" });
    draw(chart, "path", { d: "M0 50H100", class: "even" });
    draw(chart, "polyline", { points: line, class: "line" });
    // A blunder's mark is as wide as its own move, so no two overlap however long the game is.
    for (const { number } of review.blunders) {
      draw(chart, "polyline", { points: `${at(number - 1)} ${at(number)}`, class: "line fall" });
      const band = add(this.area, "button", "", "blunder");
      band.dataset.number = number;
      band.title = band.ariaLabel = `Blunder: ${moves[number - 1].move}`;
      Object.assign(band.style, { left: `${step * (number - 0.9)}%`, width: `${step * 0.8}%` });
    }
    this.cursor = add(this.area, "span", "", "cursor");
    const count = review.blunders.length;
    this.figure.querySelector("#blunders").textContent = `${count || "No"} blunder${count === 1 ? "" : "s"}`;
  }

  pointAt(number) {
    if (this.figure.hidden) return;
    this.cursor.style.left = `${(100 * number) / (this.scores.length - 1)}%`;
    this.figure.querySelector("#chances").textContent = `Player 1’s chances: ${percent(this.scores[number])}`;
  }
}

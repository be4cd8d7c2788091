import { html } from "../lib/dom.js";
import { isProved, openSquares } from "../model/position.js";
import { Board } from "./board.js";

/** @import { Game, Ply } from "../model/tree.js" */
/** @import { Scene } from "./board.js" */

/** The board, with the bar beside it that shows who is ahead. */
export class Stage {
  gauge = html("div", { class: "gauge", "aria-hidden": "true" }, html("div"));

  /** @param {(square: number) => unknown} chosen */
  constructor(chosen) {
    this.board = new Board(chosen);
    this.element = html("div", { class: "stage" }, this.gauge, this.board.element);
  }

  /**
   * @param {Game} game
   * @param {Ply} ply
   * @param {Partial<Scene> & {standing?: Standing}} extras
   */
  show(game, ply, { standing, ...extras } = {}) {
    const { position } = ply;
    this.board.show({
      position,
      legal: openSquares(position),
      name: (square) => game.name(square, position.toMove),
      last: ply.parent ? { square: ply.square, mark: ply.shownMark } : undefined,
      ...extras,
    });
    this.gauge.dataset.kind = standing ? (isProved(standing.result) ? "proved" : "estimated") : "";
    if (standing) this.gauge.style.setProperty("--share", `${100 * standing.scoreOfX}%`);
  }
}

import { actions, button, icon } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { announce } from "../lib/shell.js";
import { sideName, squareOf } from "../model/position.js";
import { markKind, markSign } from "../panels/chips.js";
import { judgement, lineMoves } from "../panels/verdict.js";

/** @import { Cursor } from "../model/cursor.js" */
/** @import { Game, Ply } from "../model/tree.js" */

/**
 * @typedef {object} RetryState
 * @property {number[]} plies the marked moves to go through
 * @property {number} index
 * @property {number[]} found the plies at which the first try was good
 * @property {boolean} tried whether the present one has had a try
 */

/** Asks for a better move at each mistake, and judges it by the review's own values. */
export class Retry {
  /** Whether the line on show is the answer that was asked for. */
  shown = false;

  /**
   * @param {Game} game
   * @param {Cursor} cursor
   * @param {RetryState} state
   * @param {() => void} quit
   */
  constructor(game, cursor, state, quit) {
    this.game = game;
    this.cursor = cursor;
    this.state = state;
    this.quit = quit;
  }

  /** @returns {Ply | undefined} */
  get mistake() {
    return this.game.reviewedLine()[this.state.plies[this.state.index]];
  }

  get asking() {
    return !this.cursor.line && this.cursor.ply === this.mistake?.parent;
  }

  /** The judgement of the move that was tried. */
  get verdict() {
    return this.cursor.line?.choice.verdict;
  }

  ask() {
    this.cursor.go(this.mistake?.parent ?? this.cursor.anchor);
  }

  next() {
    this.state.index++;
    this.state.tried = false;
    this.ask();
  }

  /**
   * @param {number} square
   * @param {boolean} shown
   */
  attempt(square, shown = false) {
    const { state, cursor } = this, from = this.mistake?.parent, choice = from?.choice(square, from.reviewed);
    if (!from || !choice?.verdict) return;
    if (!shown && !choice.verdict.mark && !state.tried) state.found.push(from.number + 1);
    state.tried = true;
    this.shown = shown;
    cursor.enter(from, choice, { title: "", origin: from, facts: choice.verdict.reason?.played });
    announce(`${this.heading(choice.verdict)}. ${choice.verdict.text}. ${choice.verdict.reason?.text ?? ""}`);
  }

  /** @param {Verdict} verdict */
  heading(verdict) {
    if (this.shown) return "The best move";
    return verdict.mark ? "Not that one" : "Well found";
  }

  get tone() {
    return this.verdict ? markKind(this.verdict.mark) || "good" : "";
  }

  /** @returns {Child} */
  card() {
    const { mistake, state, verdict, cursor, game } = this, close = button("Close", this.quit, { id: "quit-retry", class: "link" });
    const best = mistake?.parent?.reviewed?.choices[0];
    if (!mistake || !best) {
      return [html("h2", {}, "No more mistakes"), html("p", {}, `You found a good move at the first try in ${state.found.length} of ${state.plies.length}.`),
        actions(button("Back to the review", this.quit, { id: "quit-retry", class: "button primary" }))];
    }
    const good = verdict && !verdict.mark, side = sideName(mistake.side);
    return [
      html("div", { class: "heading" },
        html("h2", {}, verdict ? this.heading(verdict) : `Find a better move for ${side}`,
          html("span", { class: "quiet" }, ` ${state.index + 1} of ${state.plies.length}`)), close),
      verdict && cursor.line ? [judgement(verdict), lineMoves(game, cursor, cursor.line)] :
        html("p", {}, `${side} played ${game.name(mistake.square, mistake.side)}`, markSign(mistake.shownMark), ` at ply ${mistake.number}.`),
      actions(
        !good && !this.asking && button([icon("retry"), verdict ? "Try again" : "Go to it"], () => this.ask(), { id: "again", class: "button primary" }),
        !good && button("Show the answer", () => this.attempt(squareOf(best), true), { id: "answer" }),
        button(good ? "Next" : "Skip", () => this.next(), { id: "next-retry", class: good ? "button primary" : "button" })),
    ];
  }
}

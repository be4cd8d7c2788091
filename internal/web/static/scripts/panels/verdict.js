import { actions, button, icon } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { isProved, other, sideName, squareOf } from "../model/position.js";
import { markSign, proofTag } from "./chips.js";
import { moveButton } from "./movelist.js";

/** @import { Cursor, Line } from "../model/cursor.js" */
/** @import { Game, Ply } from "../model/tree.js" */

/**
 * What a move leads to. It gives no length, which would count from another board than the one on show.
 * @param {Choice} choice
 * @param {Side} side
 */
export function outcomeWords({ result, percent }, side) {
  const mover = sideName(side);
  return {
    win: `${mover} wins`, loss: `${sideName(other(side))} wins`, draw: "a draw",
    "no-loss": `at least a draw for ${mover}`, "no-win": `at most a draw for ${mover}`, unknown: `about ${percent}% for ${mover}`,
  }[result];
}

/** @param {Ply} ply */
export const comments = (ply) => [...ply.before, ...ply.comments].map((text) => html("p", { class: "comment" }, text));

/** @param {Reason} reason is never broken at the hyphen of a move */
export const reasonText = ({ text }) =>
  html("p", { class: "reason" }, text.split(/(\d-\d)/).map((part, i) => (i % 2 ? html("span", {}, part) : part)));

/** @param {Verdict} verdict */
export const judgement = ({ text, reason }) => [html("p", {}, `${text}.`), reason && reasonText(reason)];

/**
 * @param {Game} game
 * @param {Ply} ply
 * @param {{better: () => void, sequel: () => void, retry: () => void}} on
 */
export function verdictCard(game, ply, on) {
  const { verdict, side } = ply, best = ply.parent?.reviewed?.choices[0];
  if (!verdict) return [html("h2", {}, "Start"), html("p", { class: "quiet" }, "Step through the game, or go to the next marked move with N."), comments(ply)];
  const missed = best && squareOf(best) !== ply.square;
  return [
    html("div", { class: "heading" },
      html("h2", {}, `${sideName(side)} plays ${game.name(ply.square, side)}`, markSign(ply.shownMark), html("span", { class: "quiet" }, ` ply ${ply.number}`)),
      verdict.mark && proofTag(Boolean(verdict.proved))),
    judgement(verdict),
    missed && html("p", {}, "Best was ", html("b", {}, game.name(squareOf(best), side)), `: ${outcomeWords(best, side)}.`),
    missed && actions(
      button("Better line", on.better, { id: "better", title: "Better line (B)" }),
      verdict.mark && button("Refutation", on.sequel, { id: "refutation" }),
      verdict.mark && button([icon("retry"), "Retry"], on.retry, { id: "retry-move" })),
    comments(ply),
  ];
}

/**
 * @param {Game} game
 * @param {Cursor} cursor
 * @param {Line} line
 */
export function lineMoves(game, cursor, line) {
  return html("div", { class: "line" }, line.plies.map((ply) => moveButton(game, ply, ply === cursor.ply, (to) => cursor.go(to))));
}

/**
 * @param {Game} game
 * @param {Cursor} cursor
 * @param {Line} line
 * @param {(() => void) | undefined} keep
 */
export function lineCard(game, cursor, line, keep) {
  const { side } = line.plies[line.plies.length - line.choice.line.length];
  return [
    html("div", { class: "heading" }, html("h2", {}, `${line.title}: ${outcomeWords(line.choice, side)}`), proofTag(isProved(line.choice.result))),
    lineMoves(game, cursor, line),
    actions(
      button([icon("close"), "Back to the game"], () => cursor.leave(), { id: "leave", title: "Back to the game (Esc)" }),
      keep && button([icon("plus"), "Keep"], keep, { id: "keep", title: "Keep the line as a variation" })),
  ];
}

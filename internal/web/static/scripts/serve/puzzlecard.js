import { actions, button, icon } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { sideName, turnWords } from "../model/position.js";
import { proofTag, sideSign } from "../panels/chips.js";
import { lineMoves, reasonText } from "../panels/verdict.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * What a puzzle asks for, or says of the last move.
 * @param {Puzzle} puzzle
 * @param {{next: () => void, explore: () => void}} on
 * @returns {{tone: string, content: Child}}
 */
export function puzzleCard(puzzle, on) {
  const { cursor, game, solution, praise } = puzzle, { line } = cursor;
  const next = (/** @type {string} */ text, kind = "button") => button([text, icon("forward")], on.next, { id: "next-puzzle", class: kind, title: "Next puzzle (N)" });
  const explore = button("Explore it", on.explore, { id: "to-explore" });
  if (line) {
    const { text, reason } = line.choice.verdict ?? {};
    return { tone: "blunder", content: [
      html("div", { class: "heading" }, html("h2", {}, text), proofTag(true)), reason && reasonText(reason), lineMoves(game, cursor, line),
      actions(button([icon("retry"), "Try again"], () => cursor.leave(), { id: "again", class: "button primary", title: "Try again (Esc)" }), next("Skip")),
    ] };
  }
  if (puzzle.solved) {
    return { tone: "good", content: [
      html("h2", {}, puzzle.helped ? "Solved, with help" : "Solved"), html("p", {}, `${turnWords(game.end().position)}.`),
      actions(next("Next puzzle", "button primary"), explore),
    ] };
  }
  if (solution && !puzzle.winnable) {
    return { tone: "", content: [
      html("h2", {}, `No win for ${sideName(puzzle.side)} to find`), html("p", {}, `${solution.standing.words}.`),
      actions(next("Next puzzle", "button primary"), explore),
    ] };
  }
  if (!solution && !puzzle.task.running) {
    return { tone: "", content: [html("h2", {}, "The solver has not answered"), actions(button("Ask again", () => puzzle.resume()), next("Skip"))] };
  }
  return { tone: praise ? "good" : "", content: [
    html("h2", {}, praise ? `${praise.text}. Go on` : [sideSign(puzzle.side), " to play and win"]),
    html("p", {}, solution ? `${solution.standing.words}, counting both sides' moves.` : "Solving…"),
    html("p", { class: "quiet" }, turnWords(game.end().position)),
    actions(button([icon("hint"), "Hint"], () => puzzle.giveHint(), { id: "hint", title: "Hint (H)" }), next("Skip")),
  ] };
}

import { html } from "../lib/dom.js";
import { isProved, sideName } from "../model/position.js";

/** @type {Record<string, string>} */
const MARK_KINDS = { "?!": "inaccuracy", "?": "mistake", "??": "blunder", "!": "good", "!!": "good", "!?": "good" };

export const FAULTS = ["?!", "?", "??"];

/** @param {string} mark */
export const markKind = (mark) => MARK_KINDS[mark] ?? "";

/** @param {string} mark */
export const markSign = (mark) => mark && html("span", { class: `mark ${markKind(mark)}`, role: "img", "aria-label": markKind(mark), title: markKind(mark) }, mark);

/** @param {Choice} choice */
export function valueWords({ result, words, percent }) {
  if (isProved(result)) return `${words}, proved`;
  const proved = result === "unknown" ? "" : `${result === "no-win" ? "at most" : "at least"} a draw, proved; `;
  return `${proved}${percent}%, estimated`;
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {string} words
 */
const chip = (kind, label, words) => html("span", { class: `value ${kind}`, role: "img", title: words, "aria-label": words }, label);

/** @param {Choice} choice */
export const choiceChip = (choice) => chip(choice.result, choice.label, valueWords(choice));

/** @param {Standing} standing */
export const standingChip = ({ side, result, label, words }) => chip(`${result} ${side}`, side ? `${sideName(side)} ${label}` : label, words);

/**
 * The value after a move, for beside that move. It has no length, which elsewhere counts the move too.
 * @param {Standing} standing
 */
export function outcomeChip(standing) {
  const wins = `${sideName(standing.side)} wins`;
  return standing.result === "win" ? chip(`win ${standing.side}`, wins, `${wins}, proved`) : standingChip(standing);
}

/** @param {boolean} proved */
export const proofTag = (proved) => html("span", { class: `tag ${proved ? "proved" : "estimated"}` }, proved ? "proved" : "estimate");

/** @param {string} side */
export const sideSign = (side) => html("span", { class: `side ${side}` }, sideName(side));

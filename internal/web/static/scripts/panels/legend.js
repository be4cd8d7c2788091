import { html } from "../lib/dom.js";
import { FAULTS, markSign } from "./chips.js";

/** @param {string} kind @param {string} label */
const sample = (kind, label) => html("span", { class: `value ${kind}` }, label);

/** @param {string} kind */
const swatch = (kind) => html("span", { class: `swatch ${kind}` });

/** @param {[Child, string][]} rows */
const list = (rows) => html("dl", {}, rows.map(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]));

/** @type {[string, string][]} */
const KEYS = [
  ["← → Home End", "Step through the game or a line"],
  ["↑ ↓", "Other variations of a move"],
  ["N P", "Next and previous marked move"],
  ["B Esc", "Show the better line, leave a line"],
  ["R", "Retry the mistakes"],
  ["V", "Show or hide the values"],
  ["[ ]", "Previous and next game"],
  ["1 … 9", "Play in that cell; on a free move, type the board first"],
  ["Tab", "Enter the board, then choose with the arrows and Enter"],
];

/** @param {Event & {target: HTMLDetailsElement}} event */
const ontoggle = ({ target }) => target.open && target.scrollIntoView({ block: "nearest" });

export function legend() {
  return html("section", { id: "legend", class: "card", "aria-label": "Help" },
    html("details", { ontoggle }, html("summary", {}, "What the signs mean"), list([
      [[sample("win", "W7"), sample("draw", "D"), sample("loss", "L≤12")], "Proved, for the side to move: wins in 7 plies, draws, loses in at most 12"],
      [[sample("no-loss", "≥D"), sample("no-win", "≤D")], "Proved to be at least a draw, at most a draw"],
      [sample("unknown", "~62"), "Estimated: an expected score of 62%"],
      [[sample("win x", "X W7"), sample("unknown o", "O ~62")], "The value of a position, for the side that is ahead"],
      [FAULTS.map(markSign), "Inaccuracy, mistake, blunder"],
      [["★", swatch("next")], "The best move, and the move played next"],
      [["➜", swatch("falls")], "Why a move is bad: where it sends the opponent, the boards that fall, and the big line"],
      ["5-3", "Board 5, cell 3. Both count from the top left, by rows. A ply is one move by one side"],
    ])),
    html("details", { ontoggle }, html("summary", {}, "Keys"),
      list(KEYS.map(([keys, meaning]) => [keys.split(" ").map((key) => (key === "…" ? key : html("kbd", {}, key))), meaning]))));
}

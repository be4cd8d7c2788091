import { button } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { FAULTS, markSign, sideSign } from "./chips.js";

/** @param {Child[]} names */
export const columns = (...names) => html("thead", {}, html("tr", {}, names.map((name) => html(name ? "th" : "td", { scope: name ? "col" : undefined }, name))));

/** @param {(string | number)[]} values */
export const figures = (...values) => values.map((value) => html("td", { class: value === 0 ? "nought" : undefined }, `${value}`));

/**
 * How each side played, and the game's turning points.
 * @param {Review} review
 * @param {(ply: number) => void} go
 */
export function reviewSummary({ players, notes }, go) {
  return [
    html("table", { id: "players" }, columns("", "Accuracy", ...FAULTS.map(markSign)),
      html("tbody", {}, players.map(({ side, name, accuracy, counts }) =>
        html("tr", {}, html("th", { scope: "row" }, sideSign(side), " ", name), figures(accuracy, ...counts))))),
    html("ul", { id: "notes" }, notes.map(({ text, ply }) => html("li", {}, ply ? button(text, () => go(ply), { class: "link" }) : text))),
  ];
}

import { button } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { FAULTS, markSign, sideSign } from "../panels/chips.js";
import { columns, figures } from "../panels/players.js";

/** @param {PlayerSummary} player */
function playerCard({ name, games, wins, draws, losses, winsThrown, phases }) {
  const finished = wins + draws + losses;
  /** @param {string | number} figure @param {string} label */
  const stat = (figure, label) => html("div", {}, html("dt", {}, label), html("dd", {}, `${figure}`));
  return html("section", { class: "card player" },
    html("h3", {}, name),
    html("dl", { class: "stats" },
      stat(games, "games"), stat(finished ? `${wins + draws / 2}/${finished}` : "-", "score"),
      stat(`${wins}–${draws}–${losses}`, "won, drawn, lost"), stat(winsThrown, "wins thrown away")),
    html("table", {}, columns("", "Moves", "Accuracy", ...FAULTS.map(markSign)),
      html("tbody", {}, phases.map((phase) =>
        html("tr", {}, html("th", { scope: "row" }, phase.name), figures(phase.moves, phase.accuracy, ...phase.counts))))));
}

/**
 * What a file of many games opens on.
 * @param {Overview} overview
 * @param {(index: number) => void} open
 * @returns {View}
 */
export function overviewView({ title, players, games }, open) {
  const rows = games.map((game, i) => html("tr", {},
    html("td", {}, `${i + 1}`),
    html("th", { scope: "row" }, button(game.title, () => open(i), { class: "link", title: game.place })),
    html("td", {}, game.ending),
    game.error ? html("td", { colspan: 3 }) : figures(game.plies, ...game.players.map((player) => player.accuracy))));
  const element = html("main", { id: "summary", class: "sheet" }, html("div", {},
    html("h1", {}, title),
    html("h2", {}, "By player"), html("div", { class: "players" }, players.map(playerCard)),
    html("h2", {}, "Games"),
    html("div", { class: "card" }, html("table", { class: "games" },
      columns("", "Game", "Result", "Plies", ...["x", "o"].map((side) => [sideSign(side), html("span", { class: "spare" }, " accuracy")])),
      html("tbody", {}, rows)))));
  return { element, keys: {} };
}

/**
 * @param {GameEntry} game
 * @returns {View}
 */
export function brokenView({ title, place, error }) {
  const element = html("main", { class: "sheet" }, html("div", {}, html("section", { class: "card blunder" },
    html("h1", {}, title), html("p", { class: "quiet" }, place), html("p", { id: "error", role: "alert" }, error))));
  return { element, keys: {} };
}

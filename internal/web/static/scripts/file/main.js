// The page that `annotate --html` writes. All that it shows is in the file.
import { icon, iconButton, select } from "../lib/controls.js";
import { html, patch } from "../lib/dom.js";
import { Shell } from "../lib/shell.js";
import { Game } from "../model/tree.js";
import { Viewer } from "../viewer/viewer.js";
import { brokenView, overviewView } from "./overview.js";

/** @type {Overview} */
const overview = JSON.parse(document.getElementById("overview")?.textContent ?? "");
const sources = document.querySelectorAll("script.game"), many = sources.length > 1;
const SUMMARY = -1;

/** @type {Map<number, number[]>} Where each game was left. */
const routes = new Map();
let index = SUMMARY, addressTimer = 0;
/** @type {Viewer | undefined} */
let viewer;

const picker = html("nav", { class: "picker", "aria-label": "Games" });
const summary = overviewView(overview, open);
const shell = new Shell([html("span", { class: "brand" }, "uttt-analyze"), picker], { "[": () => open(index - 1), "]": () => open(index + 1) });

/**
 * @param {number} wanted
 * @param {number} [ply]
 */
function open(wanted, ply) {
  if (wanted < (many ? SUMMARY : 0) || wanted >= sources.length) return;
  index = wanted;
  if (index === SUMMARY) shell.show(summary);
  else if (overview.games[index].error) shell.show(brokenView(overview.games[index]));
  else showGame(ply);
  if (many) drawPicker();
  document.title = many && index !== SUMMARY ? `${index + 1}. ${overview.games[index].title}` : overview.title;
  writeAddress();
}

/** @param {number | undefined} ply */
function showGame(ply) {
  /** @type {{record: GameRecord, review: Review}} */
  const { record, review } = JSON.parse(sources[index].textContent);
  const game = new Game(record);
  game.setReview(review);
  viewer ??= new Viewer(record, { changed: keepPlace });
  shell.show(viewer);
  viewer.open(game, ply === undefined ? game.follow(routes.get(index) ?? []) : game.mainLine()[Math.max(ply, 0)] ?? game.end());
}

function drawPicker() {
  const games = overview.games.map(({ title, ending }, i) => [`${i}`, `${i + 1}. ${title} (${ending})`]);
  patch(picker,
    iconButton(icon("list"), "Summary of all games", () => open(SUMMARY), { id: "to-summary" }),
    iconButton(icon("back"), "Previous game ([)", () => open(index - 1), { "aria-disabled": `${index === SUMMARY}` }),
    select([[`${SUMMARY}`, "Summary"], ...games], `${index}`, (value) => open(Number(value)), { id: "games", "aria-label": "Game" }),
    iconButton(icon("forward"), "Next game (])", () => open(index + 1), { "aria-disabled": `${index === games.length - 1}` }));
}

function keepPlace() {
  routes.set(index, viewer?.cursor.anchor.route() ?? []);
  writeAddress();
}

/** The address names the game and the ply, so that a link or a reload comes back to them. */
function writeAddress() {
  const route = routes.get(index) ?? [], fork = route.findIndex((turn) => turn > 0);
  const address = index === SUMMARY ? "#summary" : `#game=${index + 1}&ply=${fork < 0 ? route.length : fork}`;
  clearTimeout(addressTimer); // Browsers limit how often the address may change.
  addressTimer = setTimeout(() => history.replaceState(null, "", address), 150);
}

function readAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const number = (name) => parseInt(place.get(name) ?? "", 10) || 0;
  if (many && !place.has("game") && !place.has("ply")) open(SUMMARY);
  else open(Math.max(0, Math.min(sources.length, number("game")) - 1), number("ply"));
}

addEventListener("hashchange", readAddress);
readAddress();

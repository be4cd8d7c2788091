const sources = document.querySelectorAll("script.game");

// ply counts the moves on the board; preview is the choice whose line is shown.
const state = { index: -1, game: null, ply: 0, preview: null };

const clamp = (n, most) => Math.max(0, Math.min(most, n));
const valueChip = (choice) => html("span", { class: `value ${choice.result}`, title: choice.words }, choice.label);
const markOf = (ply) => ply.mark && html("span", { class: `mark ${ply.kind}` }, ply.mark);
const link = (text, onclick) => html("button", { type: "button", class: "link", onclick }, text);
const playedChoice = (i) => state.game.positions[i].choices.find((choice) => choice.square === state.game.plies[i].square);

function openGame(index, ply = 0) {
  state.index = clamp(index, sources.length - 1);
  const game = (state.game = JSON.parse(sources[state.index].textContent));
  if (byId("games")) byId("games").selectedIndex = state.index;
  byId("title").textContent = game.title;
  byId("facts").textContent = game.facts;
  byId("error").textContent = game.error ?? "";
  byId("error").hidden = !game.error;
  byId("review").hidden = Boolean(game.error);
  if (!game.error) {
    drawSummary(game);
    drawMoveList(game);
  }
  show(ply);
}

function show(ply, preview = null) {
  const { game } = state;
  if (game.error) return rememberPlace(0);
  state.ply = clamp(ply, game.plies.length);
  state.preview = preview;
  const position = game.positions[state.ply], last = game.plies[state.ply - 1];
  drawBoard({ position, last, next: game.plies[state.ply], preview, onChoose: choose });
  drawGraph(game, state.ply);
  drawVerdict(position, last);
  drawChoices(position);
  selectInList(byId("moves"), state.ply - 1);
  for (const [id, target] of Object.entries(targets)) byId(id).disabled = !preview && target() === state.ply;
  rememberPlace(state.ply);
}

function choose(choice) {
  if (choice.square === state.game.plies[state.ply]?.square) show(state.ply + 1);
  else show(state.ply, choice);
}

function toggleBetterLine() {
  if (state.preview) show(state.ply);
  else if (state.game.plies[state.ply - 1]?.best) show(state.ply - 1, state.game.positions[state.ply - 1].choices[0]);
}

function drawSummary(game) {
  setChildren(byId("players"), game.players.map((player) =>
    html("tr", {},
      html("th", { scope: "row" }, html("span", { class: `side ${player.side}` }, player.side.toUpperCase()), " ", player.name),
      [player.accuracy, ...player.counts].map((figure) => html("td", {}, `${figure}`)))));
  setChildren(byId("turning-points"),
    game.notes.map((note) => (note.ply ? link(note.text, () => show(note.ply)) : html("span", {}, note.text))),
    html("span", { class: "quiet" }, "Solid line: proved. Dashed line: estimated."));
}

function drawMoveList(game) {
  setChildren(byId("moves"), game.plies.map((ply, i) => [
    (ply.side === "x" || i === 0) && html("span", {}, `${ply.number}.`),
    ply.side === "o" && i === 0 && html("span", {}, "…"),
    html("button", { type: "button", title: `Ply ${i + 1}`, onclick: () => show(i + 1) },
      playedChoice(i).name, markOf(ply), valueChip(playedChoice(i))),
  ]));
}

function drawChoices(position) {
  const list = byId("choices"), focused = [...list.children].indexOf(document.activeElement);
  byId("turn").textContent = position.choices.length ? `${position.toMove.toUpperCase()} to move` : "Game over";
  setChildren(list, position.choices.map((choice) =>
    html("button", { type: "button", onclick: () => show(state.ply, choice === state.preview ? null : choice) },
      choice.name, valueChip(choice))));
  list.children[focused]?.focus({ preventScroll: true });
  selectInList(list, position.choices.indexOf(state.preview));
}

// The list scrolls by itself, because scrollIntoView would move a phone's page too.
function selectInList(list, index) {
  const buttons = list.querySelectorAll("button"), current = buttons[index];
  buttons.forEach((button) => button.setAttribute("aria-current", button === current));
  if (!current) list.scrollTop = 0;
  else list.scrollTop = Math.min(current.offsetTop,
    Math.max(list.scrollTop, current.offsetTop + 2 * current.offsetHeight - list.clientHeight));
}

function drawVerdict(position, last) {
  const { preview } = state, paragraph = (...children) => html("p", {}, ...children);
  const comments = (last ?? state.game).comments.map((text) => html("p", { class: "comment" }, text));
  const panel = byId("verdict");
  panel.className = `card ${preview ? "" : last?.kind ?? ""}`;
  if (preview) {
    setChildren(panel, html("h2", {}, `If ${position.toMove.toUpperCase()} plays ${preview.name}`),
      paragraph(preview.words, "."), paragraph(preview.lineText), link("Back to the game", () => show(state.ply)));
  } else if (last) {
    setChildren(panel, html("h2", {}, last.title, markOf(last), " ", html("span", { class: "quiet" }, `ply ${state.ply}`)),
      paragraph(last.verdict), last.best && paragraph(last.best, " ", link("Show the line", toggleBetterLine)), comments);
  } else {
    setChildren(panel, html("h2", {}, "Start"), paragraph(position.words, "."), comments);
  }
}

const markedPlies = () => state.game.plies.flatMap((ply, i) => (ply.mark ? [i + 1] : []));

// The ply that each button leads to.
const targets = {
  first: () => 0,
  previous: () => (state.preview ? state.ply : Math.max(state.ply - 1, 0)),
  next: () => Math.min(state.ply + 1, state.game.plies.length),
  last: () => state.game.plies.length,
  "previous-mistake": () => markedPlies().findLast((ply) => ply < state.ply) ?? state.ply,
  "next-mistake": () => markedPlies().find((ply) => ply > state.ply) ?? state.ply,
};

const keyTargets = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", p: "previous-mistake", n: "next-mistake" };

function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.target.tagName === "SELECT" || event.metaKey) return;
  // Many keyboards need AltGr for brackets, which arrives as Ctrl and Alt.
  if (key === "[" || key === "]") return openGame(state.index + (key === "]" ? 1 : -1));
  if (event.ctrlKey || event.altKey || state.game.error) return;
  if (key in keyTargets) show(targets[keyTargets[key]]());
  else if (key === "b") toggleBetterLine();
  else if (key === "Escape") show(state.ply);
  else return;
  event.preventDefault();
}

// The address names the game and ply, so that a link or a reload comes back to them.
function rememberPlace(ply) {
  clearTimeout(rememberPlace.timer); // Browsers limit how often the address may change.
  rememberPlace.timer = setTimeout(() => history.replaceState(null, "", `#game=${state.index + 1}&ply=${ply}`), 200);
}

function openAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  openGame((parseInt(place.get("game"), 10) || 1) - 1, parseInt(place.get("ply"), 10) || 0);
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

for (const [id, target] of Object.entries(targets)) byId(id).addEventListener("click", () => show(target()));
for (const type of ["pointerdown", "pointermove"]) {
  byId("graph").addEventListener(type, (event) => event.buttons === 1 && show(plyUnder(state.game, event)));
}
byId("games")?.addEventListener("change", (event) => {
  openGame(event.target.selectedIndex);
  event.target.blur();
});
byId("theme").addEventListener("click", toggleTheme);
addEventListener("keydown", onKey);
addEventListener("hashchange", openAddress);
addEventListener("resize", () => state.game.error || drawGraph(state.game, state.ply));
openAddress();

import { Stage } from "../board/stage.js";
import { actions, button, card, icon } from "../lib/controls.js";
import { html, show } from "../lib/dom.js";
import { announce, layout } from "../lib/shell.js";
import { Cursor } from "../model/cursor.js";
import { Game } from "../model/tree.js";
import { openSquares, sideName, squareOf, turnWords } from "../model/position.js";
import { markKind } from "../panels/chips.js";
import { Graph } from "../panels/graph.js";
import { legend } from "../panels/legend.js";
import { MoveList } from "../panels/movelist.js";
import { reviewSummary } from "../panels/players.js";
import { Steps } from "../panels/steps.js";
import { Values } from "../panels/values.js";
import { comments, lineCard, verdictCard } from "../panels/verdict.js";
import { Retry } from "./retry.js";

/** @import { Ply } from "../model/tree.js" */
/** @import { RetryState } from "./retry.js" */

/**
 * What a page adds to the viewer. A review's file, having no server, adds least.
 * @typedef {object} Host
 * @property {() => void} changed is told of each new position or setting
 * @property {(square: number) => void} [play] puts a move in the tree
 * @property {() => Child} [search] says how the search is going
 * @property {() => Child} [treeTools]
 * @property {() => Child} [picker] chooses among games
 * @property {Child} [work] panels above the moves
 * @property {Child} [about] panels under the game's own
 */

/** A game on the board with its values, its tree and its review, if it has one. */
export class Viewer {
  valuesOn = true;
  /** @type {Retry | undefined} */
  retry;
  verdict = card("verdict", "This move");
  about = card("game", "The game");
  stage = new Stage((square) => this.choose(square));
  moves = new MoveList((ply) => this.cursor.go(ply));
  graph = new Graph((ply) => this.cursor.go(ply));
  values = new Values((choice, at) => this.enter(choice, at), () => this.draw());

  /**
   * @param {GameRecord} record
   * @param {Host} host
   */
  constructor(record, host) {
    this.host = host;
    this.game = new Game(record);
    /** @type {Cursor} */
    this.cursor = new Cursor(this.game.root, () => this.moved());
    this.steps = new Steps(this.cursor, () => this.marked());
    this.element = layout({
      stage: this.stage.element, steps: this.steps.element,
      work: [host.work, this.verdict, this.values.element, this.moves.element],
      about: [this.graph.element, this.about, host.about, legend()],
    });
    /** @type {Keys} */
    this.keys = {
      ...this.steps.keys, ...this.stage.board.keys,
      b: () => (this.cursor.line ? this.cursor.leave() : this.showBetter()),
      r: () => (this.retry ? this.setRetry() : this.startRetry(this.marked())),
      v: () => this.toggleValues(),
    };
  }

  /**
   * @param {Game} game
   * @param {Ply} ply
   * @param {RetryState} [retry]
   */
  open(game, ply, retry) {
    this.game = game;
    this.retry = retry && new Retry(game, this.cursor, retry, () => this.setRetry());
    this.cursor.go(ply);
  }

  /** Values stay hidden from someone who is looking for a move. */
  get showsValues() {
    return this.valuesOn && !this.retry;
  }

  /** @returns {Ply[]} */
  marked() {
    return this.game.reviewedLine().filter((ply) => ply.verdict?.mark);
  }

  toggleValues() {
    this.valuesOn = !this.valuesOn;
    this.host.changed();
    this.draw();
  }

  /** @param {RetryState} [state] */
  setRetry(state) {
    this.open(this.game, this.retry?.mistake ?? this.cursor.anchor, state);
    this.retry?.ask();
    this.verdict.scrollIntoView({ block: "nearest" });
  }

  /** @param {Ply[]} plies */
  startRetry(plies) {
    if (plies.length) this.setRetry({ plies: plies.map((ply) => ply.number), index: 0, found: [], tried: false });
  }

  /** @param {number} square */
  choose(square) {
    const { cursor, retry, host } = this, choice = cursor.ply.choice(square);
    const known = cursor.line ? [cursor.next] : cursor.ply.children, next = known.find((ply) => ply?.square === square);
    if (retry?.asking) retry.attempt(square);
    else if (next) cursor.go(next);
    else if (host.play) host.play(square);
    else if (choice) this.enter(choice, 0);
  }

  /**
   * @param {Choice} choice
   * @param {number} at
   */
  enter(choice, at) {
    const { ply } = this.cursor;
    this.cursor.enter(ply, choice, { title: `After ${this.game.name(squareOf(choice), ply.position.toMove)}`, at });
  }

  showBetter() {
    const { parent, verdict, square } = this.cursor.ply, best = parent?.reviewed?.choices[0];
    if (this.retry || !verdict || !parent || !best || squareOf(best) === square) return;
    this.cursor.enter(parent, best, { title: "Better line", facts: verdict.reason?.better });
  }

  showRefutation() {
    const { parent, verdict, square } = this.cursor.ply, played = parent?.choice(square, parent.reviewed);
    if (parent && played) this.cursor.enter(parent, played, { title: "Refutation", facts: verdict?.reason?.played, at: Math.min(1, played.line.length - 1) });
  }

  keepLine() {
    const { cursor } = this;
    cursor.graft(cursor.line?.plies.at(-1) ?? cursor.ply);
    cursor.go(cursor.graft(cursor.ply));
  }

  moved() {
    const { ply } = this.cursor, verdict = this.retry ? undefined : ply.verdict;
    this.host.changed();
    this.draw();
    announce([
      ply.parent ? `Ply ${ply.number}, ${sideName(ply.side)} plays ${this.game.name(ply.square, ply.side)}` : "Start",
      verdict?.mark && verdict.text, verdict?.reason?.text.replace(/\.$/, ""),
      turnWords(ply.position), this.showsValues && !ply.position.status && ply.analysis?.standing.words,
    ].filter(Boolean).join(". "));
  }

  draw() {
    const { game, cursor, host, retry } = this, analysis = this.showsValues ? cursor.ply.analysis : undefined;
    this.drawBoard(analysis);
    this.drawVerdict();
    this.values.show(game, cursor.ply, { analysis, shown: this.showsValues, toggle: () => this.toggleValues(), search: host.search?.() });
    this.values.element.hidden = Boolean(retry);
    this.moves.show(game, cursor.anchor, {
      values: this.showsValues, tools: host.treeTools?.(), empty: host.play && "Click a cell to play a move, for either side.",
    });
    this.graph.show(game.reviewedLine(), cursor.anchor);
    this.steps.show();
    show(this.about, aboutCard(this));
  }

  /** @param {Analysis | undefined} analysis */
  drawBoard(analysis) {
    const { cursor, retry } = this, { ply, line, next } = cursor;
    const anyMove = retry ? retry.asking : this.host.play || ply.analysis;
    const known = line ? [next] : ply.children;
    this.stage.show(this.game, ply, {
      legal: anyMove ? openSquares(ply.position) : known.flatMap((child) => (child ? [child.square] : [])),
      choices: analysis?.choices, standing: analysis?.standing, next: next?.square,
      facts: line ? (ply === line.plies[0] ? line.facts : undefined) : (this.showsValues ? ply.verdict?.reason?.played : undefined),
    });
  }

  drawVerdict() {
    const { game, cursor, retry, verdict } = this, { ply, line } = cursor;
    verdict.className = `card ${game.review ? "roomy" : ""} ${retry?.tone ?? markKind(ply.verdict?.mark ?? "")}`;
    if (retry) show(verdict, retry.card());
    else if (line) show(verdict, lineCard(game, cursor, line, this.host.play && (() => this.keepLine())));
    else if (game.reviewedLine().includes(ply)) {
      show(verdict, verdictCard(game, ply, {
        better: () => this.showBetter(),
        sequel: () => this.showRefutation(),
        retry: () => this.startRetry(this.marked().filter((marked) => marked.side === ply.side && marked.number >= ply.number)),
      }));
    } else {
      const fork = game.reviewedLine().findLast((reviewed) => !reviewed.parent || ply.path().includes(reviewed));
      show(verdict, fork && [html("h2", {}, "A variation"), html("p", { class: "quiet" }, `It leaves the game after ply ${fork.number}.`),
        actions(button([icon("close"), "Back to the game"], () => cursor.go(fork), { id: "leave" }))], comments(ply));
    }
  }
}

/** @param {Viewer} viewer */
function aboutCard(viewer) {
  const { game } = viewer, { review, record } = game;
  const facts = review?.facts ?? [game.tag("Event"), game.tag("Date"), `${record.rules} rules`].filter(Boolean).join(" · ");
  return [
    html("h1", {}, record.title || "Analysis board"), html("p", { id: "facts", class: "quiet" }, facts), viewer.host.picker?.(),
    review && reviewSummary(review, (ply) => viewer.cursor.go(game.reviewedLine()[ply])),
    viewer.marked().length > 0 && actions(["x", "o"].map((side) => {
      const plies = viewer.marked().filter((ply) => ply.side === side);
      return plies.length > 0 && button([icon("retry"), `Retry as ${sideName(side)}`], () => viewer.startRetry(plies), { id: `retry-${side}` });
    })),
  ];
}

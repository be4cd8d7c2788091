import { button, icon, iconButton, select } from "../lib/controls.js";
import { recall } from "../lib/storage.js";
import { Game } from "../model/tree.js";
import { Viewer } from "../viewer/viewer.js";
import { Analyser } from "./analyser.js";
import { call, report } from "./api.js";
import { copyPosition, saveGame } from "./files.js";
import { keeper } from "./keeper.js";
import { notify } from "./notices.js";

/** @import { RetryState } from "../viewer/retry.js" */

/**
 * @typedef {{record: GameRecord, route: number[], review?: Review}} Entry
 * @typedef {{entries: Entry[], index: number, valuesOn: boolean, retry?: RetryState}} Bench
 */

/**
 * What a tab adds to a workbench.
 * @typedef {object} Owner
 * @property {boolean} keepsMainLine forbids changes to the line under review
 * @property {() => boolean} busy holds the live search back
 * @property {() => void} changed
 * @property {() => void} [opened] is told of each game that comes on the board
 * @property {Child} [work]
 * @property {Child} [about]
 */

/** What Explore and Review share: games whose trees can grow, a live search, and memory of both. */
export class Workbench {
  active = false;
  /** Moves wait their turn, so that quick ones are not played from a stale position. */
  playing = Promise.resolve();

  /**
   * @param {string} name
   * @param {GameRecord} empty
   * @param {Owner} owner
   */
  constructor(name, empty, owner) {
    this.owner = owner;
    /** @type {Bench} */
    this.bench = recall(name, { entries: [{ record: empty, route: [] }], index: 0, valuesOn: true });
    this.keep = keeper(name, () => this.snapshot(), () => withOneReview(this.snapshot()));
    this.analyser = new Analyser(() => this.viewer.draw());
    /** @type {Viewer} */
    this.viewer = new Viewer(empty, {
      work: owner.work, about: owner.about,
      changed: () => this.changed(),
      play: (square) => void (this.playing = this.playing.then(() => this.play(square)).catch(report)),
      search: () => this.analyser.status(this.game, this.ply),
      treeTools: () => this.treeTools(),
      picker: () => this.picker(),
    });
    Object.assign(this.viewer.keys, { "[": () => this.pick(this.bench.index - 1), "]": () => this.pick(this.bench.index + 1) });
  }

  get game() {
    return this.viewer.game;
  }

  get ply() {
    return this.viewer.cursor.ply;
  }

  /** @returns {Bench} */
  snapshot() {
    const { game, cursor, valuesOn, retry } = this.viewer, { entries, index } = this.bench;
    return { entries: entries.with(index, { record: game.toRecord(), route: cursor.anchor.route(), review: game.review }), index, valuesOn, retry: retry?.state };
  }

  restore(bench = this.bench) {
    this.bench = bench;
    const { record, route, review } = bench.entries[bench.index], game = new Game(record);
    if (review) game.setReview(review);
    this.viewer.valuesOn = bench.valuesOn;
    this.viewer.open(game, game.follow(route), bench.retry);
    this.owner.opened?.();
  }

  /**
   * @param {Entry[]} entries
   * @param {string[]} notes
   */
  replace(entries, notes = []) {
    const old = this.snapshot(), hadWork = old.entries.some(({ record }) => record.nodes.length > 0 || /[xo]/.test(record.board.cells));
    this.restore({ entries, index: 0, valuesOn: old.valuesOn });
    notify(hadWork && !notes.length ? ["The board was replaced."] : notes, { undo: hadWork ? () => this.restore(old) : undefined, lasting: notes.length > 1 });
  }

  /** @param {number} index */
  pick(index) {
    if (this.bench.entries[index]) this.restore({ ...this.snapshot(), index, retry: undefined });
  }

  /** @param {boolean} active says whether the tab is on show, and a search that was lost starts again */
  activate(active) {
    this.active = active;
    this.analyser.follow(this.game, undefined);
    this.search();
    this.viewer.draw();
  }

  search() {
    this.analyser.follow(this.game, this.active && this.viewer.showsValues && !this.owner.busy() ? this.ply : undefined);
  }

  changed() {
    this.search();
    this.keep();
    this.owner.changed();
  }

  /** @param {number} square */
  async play(square) {
    const { game, ply } = this, { cursor, stage } = this.viewer;
    if (!stage.board.scene?.legal.includes(square)) return;
    /** @type {Step} */
    const step = ply.choice(square)?.line[0] ?? await call("step", { ...game.place(ply), square });
    if (ply === this.ply) cursor.go(cursor.graft(ply).play(step));
  }

  removeMove() {
    const old = this.snapshot(), { ply } = this;
    ply.remove();
    this.viewer.cursor.go(ply.parent);
    notify([`Deleted from ply ${ply.number} on.`], { undo: () => this.restore(old) });
  }

  /** @returns {Child} */
  treeTools() {
    const { ply } = this, { cursor, retry } = this.viewer, main = this.game.mainLine().includes(ply), { keepsMainLine } = this.owner;
    const promote = () => {
      ply.promote();
      cursor.go(ply);
    };
    return ply.parent && !cursor.line && !retry && [
      !main && !keepsMainLine && iconButton(icon("up"), "Make this the main line", promote, { id: "promote" }),
      !(main && keepsMainLine && (ply.verdict || this.owner.busy())) && iconButton(icon("close"), "Delete from this move on", () => this.removeMove(), { id: "delete" }),
    ];
  }

  /** @returns {Child} */
  picker() {
    const { entries, index } = this.bench;
    return entries.length > 1 && select(entries.map(({ record }, i) => [`${i}`, `${i + 1}. ${record.title} ${record.result ?? ""}`]),
      `${index}`, (value) => this.pick(Number(value)), { id: "games", "aria-label": "Game" });
  }

  fileButtons() {
    return [
      button([icon("copy"), "Copy position"], () => copyPosition(this.game, this.ply).catch(report), { id: "copy" }),
      button([icon("save"), "Save game"], () => saveGame(this.game.toRecord({ reviewed: true })).catch(report), { id: "save" }),
    ];
  }
}

/**
 * Reviews take most of the room, and can be made again.
 * @param {Bench} bench
 */
function withOneReview(bench) {
  return { ...bench, entries: bench.entries.map((entry, i) => (i === bench.index ? entry : { ...entry, review: undefined })) };
}

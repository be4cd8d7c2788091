import { button } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { announce } from "../lib/shell.js";
import { isProved } from "../model/position.js";
import { depthWords } from "../panels/values.js";
import { Task, stream } from "./api.js";

/** @import { Game, Ply } from "../model/tree.js" */

const count = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/**
 * A search starts shallow, so at a position that was seen before it has to catch up first.
 * @param {Analysis} fresh
 * @param {Analysis | undefined} old
 */
const isAdvance = (fresh, old) => !old || fresh.proofs > old.proofs || fresh.proofs === old.proofs && fresh.depth >= old.depth;

/** @param {Analysis} analysis is complete once the lengths are exact too */
const isComplete = ({ choices }) => choices.every(({ result, label }) => isProved(result) && !label.includes("≤"));

/** Keeps one search going, on the position that is shown. */
export class Analyser {
  /** @type {Ply | undefined} */
  ply;
  nodes = 0;
  /** @type {WeakSet<Ply>} Those whose search ran to its end. */
  finished = new WeakSet();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.task = new Task(changed);
  }

  /**
   * @param {Game} game
   * @param {Ply | undefined} ply none stops the search
   */
  follow(game, ply) {
    if (ply === this.ply) return;
    this.ply = ply;
    this.task.cancel();
    if (ply && !this.finished.has(ply) && !game.reviewedLine().includes(ply)) this.search(game, ply, false);
  }

  /**
   * @param {Game} game
   * @param {Ply} ply
   * @param {boolean} deeper
   */
  search(game, ply, deeper) {
    this.nodes = 0;
    void this.task.start(async (signal) => {
      for await (const { analysis, nodes, done } of stream("analyse", { ...game.place(ply), deeper }, signal)) {
        const proved = isProved(analysis.standing.result) && analysis.standing.result !== ply.analysis?.standing.result;
        if (isAdvance(analysis, ply.analysis)) ply.analysis = analysis;
        if (done) this.finished.add(ply);
        if (done || proved) announce(ply.analysis?.standing.words ?? "", "search");
        this.nodes = nodes;
        this.changed();
      }
    });
  }

  /**
   * @param {Game} game
   * @param {Ply} ply
   * @returns {Child}
   */
  status(game, ply) {
    const depth = ply.analysis && depthWords(ply.analysis);
    const stop = () => {
      this.task.cancel();
      this.changed();
    };
    if (this.task.running) {
      return [html("span", { class: "pulse" }), depth ? `${depth} · ${count.format(this.nodes)} nodes` : "Searching", button("Stop", stop, { id: "stop", class: "link" })];
    }
    if (ply.analysis && isComplete(ply.analysis)) return depth;
    return [depth, button(depth && !ply.analysis?.book ? "Go deeper" : "Search", () => this.search(game, ply, Boolean(depth)), { id: "deeper", class: "link" })];
  }
}

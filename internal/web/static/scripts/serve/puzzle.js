import { announce } from "../lib/shell.js";
import { Cursor } from "../model/cursor.js";
import { boardOf, boardsOf, squareOf } from "../model/position.js";
import { Game } from "../model/tree.js";
import { Task, call, pause } from "./api.js";

const REPLY_MS = 350, REFUTATION_MS = 800;

/** @typedef {{steps: Step[], helped: boolean}} Attempt How far a puzzle has got, and whether with a hint or a wrong move. */

/** One puzzle in progress. The solver judges each move and makes each defence. */
export class Puzzle {
  /** @type {Analysis | undefined} Of the position in which the user is to move. */
  solution;
  /** @type {Verdict | undefined} Of the last right move. */
  praise;
  hints = 0;

  /**
   * @param {GameRecord} record stands for its last position
   * @param {Attempt} attempt
   * @param {() => void} changed
   */
  constructor(record, { steps, helped }, changed) {
    this.game = new Game(record);
    this.start = this.game.end();
    this.side = this.start.position.toMove;
    this.helped = helped;
    this.changed = changed;
    this.task = new Task(changed);
    this.showing = new Task(() => {});
    this.cursor = new Cursor(steps.reduce((ply, step) => ply.play(step), this.start), changed);
  }

  /** @returns {Attempt} */
  get attempt() {
    return { steps: this.start.sequel().map((ply) => ply.step), helped: this.helped };
  }

  get solved() {
    return this.game.end() !== this.start && this.game.end().position.status > 0;
  }

  /** A file may hold positions in which there is no win to find. */
  get winnable() {
    return this.solution?.standing.result === "win" && this.solution.standing.side === this.side && this.solution.choices.length > 0;
  }

  get asking() {
    return this.winnable && !this.task.running && this.cursor.ply === this.game.end();
  }

  /** The first hint at a free move gives only the board. */
  get hint() {
    if (!this.hints || !this.asking || !this.solution) return undefined;
    return { square: squareOf(this.solution.choices[0]), exact: this.hints > 1 || boardsOf(this.cursor.ply.position.open).length === 1 };
  }

  resume() {
    if (!this.solved && !this.solution) void this.task.start((signal) => this.solve(signal));
  }

  stop() {
    this.task.cancel();
    this.showing.cancel();
  }

  /** @param {AbortSignal} signal */
  async solve(signal) {
    this.solution = await call("solve", this.game.place(this.game.end()), signal);
  }

  giveHint() {
    this.cursor.go(this.game.end());
    if (!this.asking) return;
    this.hints++;
    this.helped = true;
    this.changed();
    const { square, exact } = this.hint ?? { square: 0, exact: false };
    announce(exact ? `Hint: ${this.game.name(square, this.side)}` : `Hint: board ${boardOf(square) + 1}`);
  }

  /** @param {number} square */
  play(square) {
    const { cursor, game } = this, from = cursor.ply;
    void this.task.start(async (signal) => {
      /** @type {Choice} */
      const choice = await call("attempt", { ...game.place(from), square }, signal);
      if (choice.verdict?.mark) return this.refute(choice);
      const [step, defence] = choice.line, played = from.play(step), reached = defence ? played.play(defence) : played;
      [this.praise, this.solution, this.hints] = [choice.verdict, undefined, 0];
      cursor.go(played);
      if (defence) await pause(REPLY_MS, signal);
      cursor.go(reached);
      announce(this.solved ? "Solved." : `${choice.verdict?.text}. The defence is ${game.name(reached.square, reached.side)}.`);
      if (!this.solved) await this.solve(signal);
    });
  }

  /** @param {Choice} choice is played out on the board, until the user steps in */
  refute(choice) {
    const { cursor } = this;
    this.helped = true;
    cursor.enter(cursor.ply, choice, { title: "", facts: choice.verdict?.reason?.played });
    announce(`${choice.verdict?.text}. ${choice.verdict?.reason?.text ?? ""}`);
    void this.showing.start(async (signal) => {
      for (const [i, ply] of cursor.line?.plies.entries() ?? []) {
        await pause(i ? REFUTATION_MS : 2 * REFUTATION_MS, signal);
        if (cursor.ply !== ply) return;
        cursor.go(cursor.next);
      }
    });
  }
}

import { Stage } from "../board/stage.js";
import { actions, button, card, field, icon, select } from "../lib/controls.js";
import { html, patch } from "../lib/dom.js";
import { layout } from "../lib/shell.js";
import { recall, remember } from "../lib/storage.js";
import { openSquares } from "../model/position.js";
import { MoveList } from "../panels/movelist.js";
import { Steps } from "../panels/steps.js";
import { Task, call } from "./api.js";
import { keeper } from "./keeper.js";
import { notify } from "./notices.js";
import { Puzzle } from "./puzzle.js";
import { puzzleCard } from "./puzzlecard.js";

/** @import { App } from "./app.js" */
/** @import { Attempt } from "./puzzle.js" */

const OWN = "your file";
const FRESH = { steps: [], helped: false };

/** @param {GameRecord} record */
const keyOf = ({ start, nodes }) => [start, ...nodes.map(({ step }) => step[0])].join(" ");

/** @returns {Record<string, "solved" | "helped">} by position, so a puzzle counts in whichever file it is */
const recallSolved = () => recall("solved", {}, { shared: true });

/** Puzzles, from the shipped sets or a file. */
export class TrainTab {
  label = "Train";
  /** @type {GameRecord[]} */
  records = [];
  solved = recallSolved();
  loading = new Task(() => {});
  stage = new Stage((square) => this.puzzle.play(square));
  moves = new MoveList((ply) => this.puzzle.cursor.go(ply));
  task = card("puzzle", "Puzzle");
  set = card("puzzles", "Puzzles");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const { puzzleSets, empty } = app.session;
    /** @type {{set: string, own: GameRecord[], index: number, attempt: Attempt}} */
    this.state = recall("train", { set: puzzleSets.includes(empty.rules) ? empty.rules : "standard", own: [], index: 0, attempt: FRESH });
    this.keep = keeper("train", () => this.state);
    this.puzzle = new Puzzle(empty, FRESH, () => {});
    this.steps = new Steps(this.puzzle.cursor);
    this.element = layout({ stage: this.stage.element, work: [this.task, this.moves.element], about: this.set, steps: this.steps.element });
    /** @type {Keys} */
    this.keys = {
      ...this.steps.keys, ...this.stage.board.keys,
      h: () => this.puzzle.giveHint(), n: () => this.next(), "[": () => this.pick(this.state.index - 1), "]": () => this.pick(this.state.index + 1),
    };
  }

  view() {
    return this;
  }

  /** @param {boolean} active */
  activate(active) {
    if (!active) this.puzzle.stop();
    else if (this.records.length) this.pick(this.state.index, this.state.attempt);
    else this.load(this.state.set, this.state.index, this.state.attempt);
  }

  rules() {
    return this.puzzle.game.record.rules;
  }

  /**
   * @param {GameRecord[]} records
   * @param {string[]} notes
   */
  open(records, notes) {
    this.state.own = records;
    this.load(OWN);
    notify(notes);
  }

  /**
   * @param {string} set
   * @param {number} [index] the first unsolved puzzle, if none
   * @param {Attempt} [attempt]
   */
  load(set, index, attempt) {
    void this.loading.start(async (signal) => {
      this.records = set === OWN ? this.state.own : /** @type {Reading} */ (await call("puzzles", { set }, signal)).records;
      this.state.set = set;
      this.pick(index ?? this.unsolvedAfter(-1), attempt);
    });
  }

  /**
   * @param {number} index
   * @param {Attempt} attempt
   */
  pick(index, attempt = FRESH) {
    if (!this.records[index]) return;
    this.puzzle.stop();
    this.state.index = index;
    this.puzzle = new Puzzle(this.records[index], attempt, () => this.changed());
    this.steps.cursor = this.puzzle.cursor;
    this.puzzle.resume();
    this.changed();
  }

  /** @param {number} index */
  unsolvedAfter(index) {
    const order = this.records.map((_, i) => (index + 1 + i) % this.records.length);
    return order.find((i) => i !== index && !this.solved[keyOf(this.records[i])]) ?? order[0];
  }

  next() {
    this.pick(this.unsolvedAfter(this.state.index));
  }

  changed() {
    const { puzzle } = this, key = keyOf(puzzle.game.record);
    if (puzzle.solved && this.solved[key] !== "solved") {
      remember("solved", (this.solved = { ...this.solved, ...recallSolved(), [key]: puzzle.helped ? "helped" : "solved" }));
    }
    this.state.attempt = puzzle.attempt;
    this.keep();
    this.drawPuzzle();
    this.drawSet();
  }

  drawPuzzle() {
    const { puzzle } = this, { game, cursor: { ply, line, anchor } } = puzzle;
    const wrong = ply === line?.plies[0] && { facts: line.facts, last: { square: ply.square, mark: line.choice.verdict?.mark } };
    this.stage.show(game, ply, { legal: puzzle.asking ? openSquares(ply.position) : [], hint: puzzle.hint, ...wrong });
    const { tone, content } = puzzleCard(puzzle, { next: () => this.next(), explore: () => this.app.open("explore", [game.toRecord()]) });
    this.task.className = `card roomy ${tone}`;
    patch(this.task, content);
    this.moves.show(game, anchor, { empty: "Play the winning move on the board." });
    this.steps.show();
  }

  drawSet() {
    const { app, state, records, puzzle: { game } } = this, marks = records.map((record) => this.solved[keyOf(record)] ?? "");
    const count = marks.filter(Boolean).length, unaided = marks.filter((mark) => mark === "solved").length;
    const sets = [...app.session.puzzleSets, ...(state.own.length ? [OWN] : [])].map((name) => [name]);
    patch(this.set,
      html("h1", {}, `Puzzle ${state.index + 1}`),
      html("p", { class: "quiet" }, [game.tag("Difficulty"), `${this.rules()} rules`].filter(Boolean).join(" · ")), app.explain(this.rules()),
      field("Set", select(sets, state.set, (set) => this.load(set), { id: "sets" })),
      html("p", { id: "count" }, html("b", {}, `${count} of ${records.length} solved`), count > 0 && `, ${unaided} without help`),
      html("div", { class: "puzzle-grid" }, marks.map((mark, i) => button(`${i + 1}`, () => this.pick(i), {
        class: mark, tabindex: i === state.index ? 0 : -1, "aria-current": `${i === state.index}`,
        "aria-label": `Puzzle ${i + 1}${{ solved: ", solved", helped: ", solved with help" }[mark] ?? ""}`,
      }))),
      actions(button([icon("open"), "Open a file of puzzles"], () => app.opener.show(), { id: "open" })));
  }
}

import { Stage } from "../board/stage.js";
import { actions, button, card, field, select } from "../lib/controls.js";
import { html, patch } from "../lib/dom.js";
import { layout } from "../lib/shell.js";
import { recall, remember } from "../lib/storage.js";
import { NINE, boardsOf, nativeName } from "../model/position.js";
import { sideSign } from "../panels/chips.js";
import { Task, call } from "./api.js";
import { sentence } from "./notices.js";
import { segments } from "./segments.js";

/** @import { App } from "./app.js" */

/** @typedef {{cells: string, toMove: Side, forced: number, rules: string, wonO: Mask}} Draft */

const SQUARES = NINE.flatMap((board) => NINE.map((cell) => 9 * board + cell));

/** Sets a position up by hand. The server says after each change whether it is possible. */
export class Editor {
  /** @type {Draft | null} */
  draft = recall("draft", null);
  pen = "x";
  /** @type {{record?: GameRecord, problem?: string, warning?: string}} */
  checked = {};
  task = new Task(() => this.draw());
  stage = new Stage((square) => this.mark(square));
  panel = card("editor", "Set up a position");
  element = layout({ stage: this.stage.element, work: this.panel, about: null });
  /** @type {Keys} */
  keys = { ...this.stage.board.keys, x: () => this.take("x"), o: () => this.take("o") };

  /**
   * @param {App} app
   * @param {(record?: GameRecord) => void} done
   */
  constructor(app, done) {
    this.app = app;
    this.done = done;
    /** The last possible position, whose won boards are drawn until the next. */
    this.position = app.session.empty.board;
  }

  /**
   * @param {Position} position
   * @param {string} rules
   */
  open(position, rules) {
    const { cells, toMove, open, wonO } = position, boards = boardsOf(open);
    this.position = position;
    this.draft = { cells, toMove, wonO, rules, forced: boards.length === 1 ? boards[0] + 1 : 0 };
  }

  close() {
    this.task.cancel();
    remember("draft", (this.draft = null));
  }

  /** @param {string} pen */
  take(pen) {
    this.pen = pen;
    this.draw();
  }

  /** @param {number} square */
  mark(square) {
    const cells = this.draft?.cells ?? "";
    this.change({ cells: cells.slice(0, square) + (cells[square] === this.pen ? "." : this.pen) + cells.slice(square + 1) });
  }

  /** @param {Partial<Draft>} changes */
  change(changes) {
    if (this.draft) Object.assign(this.draft, changes);
    this.check();
  }

  check() {
    const { draft } = this;
    if (!draft) return;
    remember("draft", draft);
    void this.task.start(async (signal) => {
      this.checked = await call("setup", draft, signal);
      this.position = this.checked.record?.board ?? this.position;
      draft.wonO = this.position.wonO;
    });
  }

  draw() {
    const { draft, checked: { record, problem, warning } } = this;
    if (!draft) return;
    const position = { ...this.position, cells: draft.cells, toMove: draft.toMove, open: problem ? 0 : this.position.open };
    this.stage.board.show({ position, legal: SQUARES, pen: this.pen, name: nativeName });
    const cancel = () => {
      this.close();
      this.done();
    };
    patch(this.panel,
      html("h1", {}, "Set up a position"),
      html("p", { id: "check", class: problem ? "problem" : "quiet", role: "status" },
        problem ? `${sentence(problem)}.` : warning || "Click a cell to put a mark in it, and again to take it out."),
      segments("Mark", [["x", sideSign("x")], ["o", sideSign("o")], [".", "Erase"]], this.pen, (pen) => this.take(pen)),
      segments("To move", [["x", sideSign("x")], ["o", sideSign("o")]], draft.toMove, (side) => this.change({ toMove: side === "x" ? "x" : "o" })),
      html("div", { class: "fields" },
        field("Must play in", select([["0", "any open board"], ...NINE.map((n) => [`${n + 1}`, `board ${n + 1}`])],
          `${draft.forced}`, (forced) => this.change({ forced: Number(forced) }), { id: "forced" })),
        field("Rules", select(this.app.ruleChoices(), draft.rules, (rules) => this.change({ rules })))),
      actions(
        button("Analyse", () => this.done(record), { id: "analyse", class: "button primary", disabled: !record || this.task.running }),
        button("Clear", () => this.change({ cells: ".".repeat(SQUARES.length), toMove: "x", forced: 0 }), { id: "clear" }),
        button("Cancel", cancel)));
  }
}

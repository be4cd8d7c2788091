import { actions, button, card, icon } from "../lib/controls.js";
import { html, show } from "../lib/dom.js";
import { announce } from "../lib/shell.js";
import { Task, stream } from "./api.js";
import { Workbench } from "./workbench.js";

/** @import { App } from "./app.js" */

/** A game with its review, to branch off from at any move. */
export class ReviewTab {
  label = "Review";
  done = 0;
  status = card("reviewing", "Review");
  tools = card("tools", "Game");
  task = new Task(() => this.progressed());

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Workbench} */
    this.bench = new Workbench("review", app.session.empty, {
      keepsMainLine: true, work: this.status, about: this.tools,
      busy: () => this.task.running,
      changed: () => this.draw(),
      opened: () => {
        this.task.cancel();
        this.reviewIfDue();
      },
    });
    this.bench.restore();
  }

  view() {
    return this.bench.viewer;
  }

  /** @param {boolean} active */
  activate(active) {
    this.bench.activate(active);
    this.reviewIfDue();
  }

  rules() {
    return this.app.tabs.explore.rules();
  }

  /**
   * @param {GameRecord[]} records
   * @param {string[]} notes
   */
  open(records, notes) {
    this.bench.replace(records.map((record) => ({ record, route: [] })), notes);
  }

  reviewIfDue() {
    const { game, active } = this.bench;
    if (active && !game.review && game.record.nodes.length && !this.task.running) this.review(false);
    else this.draw();
  }

  /** @param {boolean} deeper */
  review(deeper) {
    const { game, viewer } = this.bench;
    this.done = 0;
    void this.task.start(async (signal) => {
      for await (const { done, review } of stream("review", { record: game.toRecord(), deeper }, signal)) {
        this.done = done;
        this.draw();
        if (!review) continue;
        game.setReview(review);
        viewer.open(game, viewer.cursor.anchor);
        announce(`The review is ready, with ${viewer.marked().length} marked moves.`);
      }
    });
  }

  progressed() {
    this.bench.changed();
    this.bench.viewer.draw();
  }

  stop() {
    this.task.cancel();
    this.progressed();
  }

  draw() {
    const { app, bench } = this, { game } = bench, { running } = this.task;
    const open = (/** @type {string} */ kind) => button([icon("open"), "Open…"], () => app.opener.show(), { id: "open", class: kind });
    if (running) {
      show(this.status,
        html("div", { class: "heading" }, html("h2", {}, `Reviewing… ${Math.floor(100 * this.done)}%`), button("Stop", () => this.stop(), { class: "link" })),
        html("progress", { value: this.done, "aria-label": "Progress of the review" }));
    } else {
      show(this.status, !game.review && [
        html("h2", {}, "Review a game"),
        html("p", {}, "Paste a game in any notation, drop a file here, or enter its moves on the board."),
        actions(open("button primary"), game.root.children.length > 0 && button([icon("graph"), "Review these moves"], () => this.review(false), { id: "start-review" })),
      ]);
    }
    show(this.tools, (running || game.review) && actions(open("button"),
      button([icon("graph"), "Look deeper"], () => this.review(true), { title: "Review the game again, for a minute", disabled: running }),
      bench.fileButtons()));
  }
}

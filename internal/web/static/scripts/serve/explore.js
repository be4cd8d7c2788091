import { actions, button, card, field, icon, select } from "../lib/controls.js";
import { patch } from "../lib/dom.js";
import { Game, withoutResult } from "../model/tree.js";
import { call, report } from "./api.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { positionAt } from "./files.js";
import { notify } from "./notices.js";
import { Workbench } from "./workbench.js";

/** @import { App } from "./app.js" */

/** Any position, with a tree of variations and a live search. */
export class ExploreTab {
  label = "Explore";
  tools = card("tools", "Position");
  explorer = new Explorer((square) => this.bench.viewer.choose(square));

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.editor = new Editor(app, (record) => {
      if (record) this.open([record], []);
      app.refresh();
    });
    /** @type {Workbench} */
    this.bench = new Workbench("explore", app.session.empty, {
      keepsMainLine: false, work: this.explorer.element, about: this.tools, busy: () => false, changed: () => this.draw(),
    });
    this.bench.restore();
    // A board that is still empty takes the rules of the command line.
    if (!this.bench.ply.children.length && !/[xo]/.test(this.bench.ply.position.cells) && app.isNewRun) this.open([app.session.empty], []);
  }

  view() {
    return this.editor.draft ? this.editor : this.bench.viewer;
  }

  /** @param {boolean} active */
  activate(active) {
    this.bench.activate(active && !this.editor.draft);
    this.editor.check();
  }

  rules() {
    return this.bench.game.record.rules;
  }

  /**
   * @param {GameRecord[]} records
   * @param {string[]} notes
   */
  open(records, notes) {
    this.editor.close();
    this.bench.replace(records.map((record) => ({ record, route: new Game(record).end().route() })), notes);
  }

  /** @param {string} rules */
  async changeRules(rules) {
    const { bench } = this, old = bench.snapshot(), { record: before, route } = old.entries[old.index];
    /** @type {{record: GameRecord, dropped: string}} */
    const { record, dropped } = await call("rules", { record: withoutResult(before), rules }).finally(() => this.draw());
    bench.restore({ ...old, entries: old.entries.with(old.index, { record, route }) });
    if (dropped) notify([`Moves that ${rules} rules forbid were left out. The first is at ${dropped}.`], { undo: () => bench.restore(old), lasting: true });
  }

  draw() {
    const { app, bench } = this, { game, ply } = bench;
    this.explorer.follow(game, bench.viewer.showsValues ? ply : undefined);
    const setUp = () => {
      this.editor.open(ply.position, this.rules());
      app.refresh();
    };
    const clear = async () => this.open([await call("new", { rules: this.rules() })], []);
    const play = async () => app.open("play", [await positionAt(game, ply)]);
    patch(this.tools,
      field("Rules", select(app.ruleChoices(), this.rules(), (rules) => this.changeRules(rules).catch(report), { id: "rules" })),
      app.explain(this.rules()),
      actions(
        button([icon("open"), "Open…"], () => app.opener.show(), { id: "open" }),
        button([icon("edit"), "Set up"], setUp, { id: "set-up" }),
        bench.fileButtons(),
        button([icon("graph"), "Review game"], () => app.open("review", [game.toRecord()]), { id: "to-review", disabled: !game.root.children.length }),
        button([icon("play"), "Play on"], () => play().catch(report), { id: "to-play", title: "Play the engine from this position", disabled: ply.position.status > 0 }),
        button([icon("plus"), "New board"], () => clear().catch(report), { id: "new" })));
  }
}

import { Stage } from "../board/stage.js";
import { actions, button, card, field, icon, select } from "../lib/controls.js";
import { html, patch } from "../lib/dom.js";
import { announce, layout } from "../lib/shell.js";
import { recall } from "../lib/storage.js";
import { Cursor } from "../model/cursor.js";
import { openSquares, other, sideName, turnWords } from "../model/position.js";
import { Game } from "../model/tree.js";
import { sideSign } from "../panels/chips.js";
import { MoveList } from "../panels/movelist.js";
import { Steps } from "../panels/steps.js";
import { Task, call, pause, report } from "./api.js";
import { saveGame } from "./files.js";
import { keeper } from "./keeper.js";
import { notify } from "./notices.js";
import { segments } from "./segments.js";

/** @import { App } from "./app.js" */

/** @typedef {{record: GameRecord, side: Side, strength: number, begun: boolean, resigned: boolean}} Match */

/** An answer at once would hide the user's own move. */
const LEAST_REPLY_MS = 300;

/** A game against the engine. */
export class PlayTab {
  label = "Play";
  task = new Task(() => this.draw());
  stage = new Stage((square) => this.move(square));
  moves = new MoveList((ply) => this.cursor.go(ply));
  status = card("playing", "The game");
  about = card("game", "Players");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Match} */
    this.match = recall("play", { record: app.session.empty, side: "x", strength: 3, begun: false, resigned: false });
    this.game = new Game(this.match.record);
    this.keep = keeper("play", () => this.snapshot());
    this.cursor = new Cursor(this.game.end(), () => this.draw());
    this.steps = new Steps(this.cursor);
    this.element = layout({ stage: this.stage.element, work: [this.status, this.moves.element], about: this.about, steps: this.steps.element });
    this.keys = { ...this.steps.keys, ...this.stage.board.keys };
  }

  view() {
    return this;
  }

  /** @param {boolean} active */
  activate(active) {
    if (active) this.change({});
    else this.task.cancel();
  }

  rules() {
    return this.game.record.rules;
  }

  /** @param {GameRecord[]} records */
  open([record]) {
    this.replace({ record, side: record.board.toMove });
  }

  get over() {
    return this.match.resigned || this.game.end().position.status > 0;
  }

  get usersTurn() {
    return !this.over && this.game.end().position.toMove === this.match.side;
  }

  snapshot() {
    return { ...this.match, record: this.game.toRecord() };
  }

  /** @param {Partial<Match>} match */
  replace(match) {
    const old = this.snapshot();
    this.change({ ...match, begun: false, resigned: false });
    if (old.record.nodes.length) notify(["The last game was put away."], { undo: () => this.change(old) });
  }

  /** @param {Partial<Match>} changes */
  change(changes) {
    this.task.cancel();
    Object.assign(this.match, changes);
    if (changes.record) this.game = new Game(changes.record);
    this.cursor.go(this.game.end());
    if (this.match.begun && !this.over && !this.usersTurn) void this.task.start((signal) => this.reply(signal));
  }

  /** @param {number} square */
  move(square) {
    void this.task.start(async (signal) => {
      this.game.end().play(await call("step", { ...this.game.place(this.game.end()), square }, signal));
      this.change({ begun: true });
    });
  }

  /** @param {AbortSignal} signal */
  async reply(signal) {
    const { game } = this, request = { ...game.place(game.end()), strength: this.match.strength };
    const [step] = await Promise.all([call("reply", request, signal), pause(LEAST_REPLY_MS, signal)]);
    const ply = game.end().play(step);
    this.cursor.go(ply);
    announce(`${sideName(ply.side)} plays ${game.name(ply.square, ply.side)}. ${turnWords(ply.position)}.`);
  }

  takeBack() {
    this.game.root.sequel().findLast((ply) => ply.side === this.match.side)?.remove();
    this.change({ resigned: false });
  }

  /** @returns {GameRecord} */
  record() {
    const { side, strength, resigned } = this.match, names = { x: "", o: "", [side]: "You", [other(side)]: `uttt-analyze, strength ${strength}` };
    const result = ["*", "1-0", "0-1", "1/2-1/2"][resigned ? { x: 2, o: 1 }[side] : this.game.end().position.status];
    const tags = Object.entries({ X: names.x, O: names.o, Result: result, ...(resigned && { Termination: "resignation" }) });
    return { ...this.game.toRecord(), title: `${names.x} vs ${names.o}`, result, tags: tags.map(([Name, Value]) => ({ Name, Value })) };
  }

  /** @param {string} rules */
  newGame(rules) {
    call("new", { rules }).then((record) => this.replace({ record }), report);
  }

  draw() {
    const { game, cursor: { ply }, match: { side, strength, begun } } = this;
    const mayMove = this.usersTurn && ply === game.end() && !this.task.running;
    this.keep();
    this.stage.show(game, ply, { legal: mayMove ? openSquares(ply.position) : [] });
    patch(this.status, begun ? this.gameCard() : this.settingsCard());
    patch(this.about,
      html("h1", {}, sideSign(side), " You"), html("h2", {}, sideSign(other(side)), ` uttt-analyze, strength ${strength}`),
      html("p", { class: "quiet" }, `${this.rules()} rules`), this.app.explain(this.rules()),
      begun && actions(
        button([icon("plus"), "New game"], () => this.newGame(this.rules()), { id: "new" }),
        button([icon("save"), "Save game"], () => saveGame(this.record()).catch(report))));
    this.moves.show(game, ply);
    this.steps.show();
  }

  settingsCard() {
    const { app, match } = this, strengths = Array.from({ length: app.session.fullStrength }, (_, i) => `${i + 1}`);
    return [
      html("h2", {}, "Play the engine"),
      segments("Your side", [["x", sideSign("x")], ["o", sideSign("o")]], match.side, (side) => this.change({ side: side === "x" ? "x" : "o" })),
      segments("Strength, from a beginner's to its best", strengths.map((n) => [n, n]), `${match.strength}`, (n) => this.change({ strength: Number(n) })),
      field("Rules", select(app.ruleChoices(), this.rules(), (rules) => this.newGame(rules), { id: "rules" })),
      actions(button([icon("play"), "Start"], () => this.change({ begun: true }), { id: "start", class: "button primary" })),
    ];
  }

  gameCard() {
    const { position } = this.game.end(), { side, resigned } = this.match, { over } = this;
    const endings = [resigned ? "You resigned" : "", ...(side === "x" ? ["You won", "You lost"] : ["You lost", "You won"]), "A draw"];
    const moved = this.game.root.sequel().some((ply) => ply.side === side);
    return [
      html("h2", {}, endings[position.status] || (this.usersTurn ? "Your move" : "The engine is thinking…")),
      html("p", { class: "quiet" }, resigned ? `${sideName(other(side))} has won` : turnWords(position)),
      actions(
        over && this.game.root.children.length > 0 &&
          button([icon("graph"), "Review this game"], () => this.app.open("review", [this.record()]), { id: "to-review", class: "button primary" }),
        !over && !this.usersTurn && !this.task.running && button("Ask the engine again", () => this.change({})),
        button([icon("retry"), "Take back"], () => this.takeBack(), { id: "take-back", disabled: !moved }),
        !over && button([icon("flag"), "Resign"], () => this.change({ resigned: true }), { id: "resign" })),
    ];
  }
}

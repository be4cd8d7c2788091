import { button, card } from "../lib/controls.js";
import { html, patch } from "../lib/dom.js";
import { squareOf } from "../model/position.js";
import { choiceChip } from "../panels/chips.js";
import { Task, call } from "./api.js";

/** @import { Game, Ply } from "../model/tree.js" */

/** The opening book's moves in the position on show. */
export class Explorer {
  /** @type {Ply | undefined} */
  ply;
  element = card("book", "Opening book");
  task = new Task(() => {});

  /** @param {(square: number) => void} play */
  constructor(play) {
    this.play = play;
    this.element.hidden = true;
  }

  /**
   * @param {Game} game
   * @param {Ply | undefined} ply none hides the panel
   */
  follow(game, ply) {
    if (ply === this.ply) return;
    this.ply = ply;
    this.task.cancel();
    // The old rows stay until the new ones come, so that the panel does not flicker, but they cannot be played.
    this.element.inert = true;
    if (!ply) this.element.hidden = true;
    else void this.task.start(async (signal) => this.show(game, ply, await call("book", game.place(ply), signal)));
  }

  /**
   * @param {Game} game
   * @param {Ply} ply
   * @param {BookMove[]} moves
   */
  show(game, ply, moves) {
    this.element.inert = false;
    this.element.hidden = !moves.length;
    patch(this.element,
      html("div", { class: "footing" }, html("h2", {}, "Opening book"), "nodes searched"),
      html("ol", { class: "lines" }, moves.map((move) => html("li", {}, this.row(game, ply, move)))));
  }

  /**
   * @param {Game} game
   * @param {Ply} ply
   * @param {BookMove} move
   */
  row(game, { position: { toMove } }, { choice, mirrors, nodes }) {
    const square = squareOf(choice);
    return button([
      html("b", {}, game.name(square, toMove)),
      html("span", { class: "quiet", title: "Mirror images of this move" }, mirrors > 0 && `+${mirrors}`),
      choiceChip(choice),
      html("span", { class: `share ${toMove}` }, html("progress", { max: 100, value: choice.percent, "aria-label": "Expected score" })),
      html("span", { class: "quiet" }, nodes),
    ], () => this.play(square), { class: "book-move" });
  }
}

import { button, card } from "../lib/controls.js";
import { html, patch } from "../lib/dom.js";
import { isProved, other, turnWords } from "../model/position.js";
import { choiceChip, standingChip } from "./chips.js";

/** @import { Game, Ply } from "../model/tree.js" */

const FEW = 3;

/** @param {Analysis} analysis */
export function depthWords({ choices, depth, book }) {
  if (choices.every(({ result }) => isProved(result))) return "Every move is proved";
  return book ? "From the book" : `Depth ${depth}`;
}

/** How the position stands, and the lines of its best moves. */
export class Values {
  all = false;
  element = card("values", "Values");

  /**
   * @param {(choice: Choice, at: number) => void} enter
   * @param {() => void} redraw
   */
  constructor(enter, redraw) {
    this.enter = enter;
    this.redraw = redraw;
  }

  /**
   * @param {Game} game
   * @param {Ply} ply
   * @param {{analysis?: Analysis, shown: boolean, toggle: () => void, search?: Child}} state
   */
  show(game, ply, { analysis, shown, toggle, search }) {
    const { choices = [], standing } = analysis ?? {}, turn = turnWords(ply.position);
    const toggleAll = () => {
      this.all = !this.all;
      this.redraw();
    };
    patch(this.element,
      html("div", { class: "standing" },
        html("div", { class: "big" }, standing && standingChip(standing)),
        html("div", {},
          html("h2", {}, standing?.words ?? turn),
          html("p", { class: "quiet" }, standing && !ply.position.status && turn, !shown && "Values are hidden")),
        button("", toggle, { class: "switch", role: "switch", "aria-checked": `${shown}`, "aria-label": "Show values", title: "Show values (V)" })),
      shown && !ply.position.status && (analysis || search) && [
        html("ol", { class: "lines" }, choices.slice(0, this.all ? undefined : FEW).map((choice) => this.row(game, ply, choice))),
        html("div", { class: "footing" },
          html("span", { class: "search" }, search ?? (analysis && depthWords(analysis))),
          choices.length > FEW && button(this.all ? "Fewer" : `All ${choices.length} moves`, toggleAll, { class: "link", "aria-expanded": `${this.all}` })),
      ]);
  }

  /**
   * @param {Game} game
   * @param {Ply} ply
   * @param {Choice} choice
   */
  row(game, { position: { toMove } }, choice) {
    return html("li", {}, choiceChip(choice), html("div", {}, choice.line.slice(0, 12).map(([square], i) => {
      const side = i % 2 ? other(toMove) : toMove;
      return button(game.name(square, side), () => this.enter(choice, i), { class: `step ${side}`, tabindex: i ? -1 : 0 });
    })));
  }
}

import { button, card } from "../lib/controls.js";
import { html, patch } from "../lib/dom.js";
import { isProved, sideName } from "../model/position.js";
import { markSign, outcomeChip } from "./chips.js";

/** @import { Game, Ply } from "../model/tree.js" */

/**
 * A move as a button. Only the current one is a stop for Tab: the arrow keys reach the rest.
 * @param {Game} game
 * @param {Ply} ply
 * @param {boolean} current
 * @param {(ply: Ply) => void} go
 * @param {Child} extra
 */
export function moveButton(game, ply, current, go, extra = null) {
  return button([
    html("span", { class: "ply" }, html("span", { class: "unseen" }, "Ply "), `${ply.number}`),
    html("span", { class: `name ${ply.side}` }, html("span", { class: "unseen" }, ` ${sideName(ply.side)} `), game.name(ply.square, ply.side)),
    markSign(ply.shownMark), extra,
  ], () => go(ply), { class: "move", "aria-current": `${current}`, tabindex: current ? 0 : -1 });
}

/** The tree of moves: the main line in two columns, and variations between its rows. */
export class MoveList {
  tools = html("div", { class: "tools" });
  list = html("div", { class: "moves" });
  element = card("moves", "Moves");
  /** @type {Ply | undefined} */
  revealed;

  /** @param {(ply: Ply) => void} go */
  constructor(go) {
    this.go = go;
    this.element.append(html("div", { class: "heading" }, html("h2", {}, "Moves"), this.tools), this.list);
    new ResizeObserver(() => this.reveal()).observe(this.list);
  }

  /**
   * @param {Game} game
   * @param {Ply} current
   * @param {{values?: boolean, tools?: Child, empty?: string}} options
   */
  show(game, current, { values = false, tools, empty = "No moves yet." } = {}) {
    /** @param {Ply} ply */
    const move = (ply, main = false) => {
      // Estimates from searches of different lengths would only disagree, so those of a review stand alone.
      const standing = ply.analysis?.standing, worthShowing = standing && (ply.verdict || isProved(standing.result));
      return moveButton(game, ply, ply === current, this.go, [
        ply.comments.length + ply.before.length > 0 && html("span", { class: "said", role: "img", "aria-label": "has a comment" }),
        main && values && worthShowing && outcomeChip(standing),
      ]);
    };
    /** @param {Ply} ply @returns {Child} */
    const rivals = (ply) => ply.parent?.children.slice(1).map((rival) =>
      html("div", { class: "variation", role: "group", "aria-label": "Variation" }, move(rival), rival.sequel().map((next) => [move(next), rivals(next)])));

    const rows = game.root.sequel().map((ply) => [html("div", { class: `turn of-${ply.side}` }, move(ply, true)), rivals(ply)]);
    patch(this.tools, tools);
    patch(this.list, rows.length ? rows : html("p", { class: "quiet" }, empty));
    if (current !== this.revealed) this.reveal();
    this.revealed = current;
  }

  /** Scrolls the list alone: scrollIntoView would move the panels around it too. */
  reveal() {
    const { list } = this, current = list.querySelector("[aria-current=true]");
    if (!(current instanceof HTMLElement)) return;
    const margin = Math.min(current.offsetHeight, (list.clientHeight - current.offsetHeight) / 2);
    list.scrollTop = Math.min(current.offsetTop - margin, Math.max(list.scrollTop, current.offsetTop + current.offsetHeight + margin - list.clientHeight));
    if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
  }
}

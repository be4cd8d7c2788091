import { icon, iconButton } from "../lib/controls.js";
import { html, patch } from "../lib/dom.js";

/** @import { Cursor } from "../model/cursor.js" */
/** @import { Ply } from "../model/tree.js" */

/** The buttons and keys that step through a game. */
export class Steps {
  element = html("nav", { class: "steps", "aria-label": "Step through the game" });

  /**
   * @param {Cursor} cursor
   * @param {() => Ply[]} marked gives the marked moves of a review
   */
  constructor(cursor, marked = () => []) {
    this.cursor = cursor;
    this.marked = marked;
    /** @type {Keys} */
    this.keys = {
      Home: () => this.cursor.first(),
      ArrowLeft: () => this.cursor.go(this.cursor.previous),
      ArrowRight: () => this.cursor.go(this.cursor.next),
      End: () => this.cursor.last(),
      ArrowUp: () => this.cursor.sideways(-1),
      ArrowDown: () => this.cursor.sideways(1),
      Escape: () => this.cursor.leave(),
      p: () => this.cursor.go(this.previousMarked()),
      n: () => this.cursor.go(this.nextMarked()),
    };
  }

  previousMarked() {
    return this.marked().findLast((ply) => ply.number < this.cursor.anchor.number);
  }

  nextMarked() {
    return this.marked().find((ply) => ply.number > this.cursor.anchor.number);
  }

  show() {
    const { cursor, keys } = this, marks = this.marked().length > 0;
    /** @type {(id: string, content: Child, label: string, key: string, target: unknown) => Child} */
    const step = (id, content, label, key, target) => iconButton(content, label, keys[key], { id, class: "button", "aria-disabled": `${!target}` });
    patch(this.element,
      step("first", icon("first"), "Start (Home)", "Home", cursor.previous),
      marks && step("previous-mark", [icon("back"), "?"], "Previous marked move (P)", "p", this.previousMarked()),
      step("back", icon("back"), "Back (←)", "ArrowLeft", cursor.previous),
      step("forward", icon("forward"), "Forward (→)", "ArrowRight", cursor.next),
      marks && step("next-mark", ["?", icon("forward")], "Next marked move (N)", "n", this.nextMarked()),
      step("last", icon("last"), "End (End)", "End", cursor.next));
  }
}

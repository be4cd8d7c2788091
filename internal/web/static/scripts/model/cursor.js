/** @import { Ply } from "./tree.js" */

/**
 * A line that is being stepped through, and is not in the tree.
 * @typedef {object} Line
 * @property {string} title
 * @property {Ply[]} plies
 * @property {Ply} origin where the game's list and graph point meanwhile, and where leaving leads
 * @property {Choice} choice the move that the line is the sequel of
 * @property {Facts} [facts] to draw after its first move
 */

/** The position on show: one of the tree, or one of a line. */
export class Cursor {
  /** @type {Line | null} */
  line = null;

  /**
   * @param {Ply} ply
   * @param {() => void} moved
   */
  constructor(ply, moved) {
    this.ply = ply;
    this.moved = moved;
  }

  /** The place in the tree. */
  get anchor() {
    return this.line?.origin ?? this.ply;
  }

  /** @returns {Ply | undefined} */
  get next() {
    return this.line ? this.line.plies[this.line.plies.indexOf(this.ply) + 1] : this.ply.children[0];
  }

  get previous() {
    return this.ply === this.line?.plies[0] ? this.line.origin : this.ply.parent;
  }

  /** @param {Ply | null | undefined} ply */
  go(ply) {
    if (!ply) return;
    if (!this.line?.plies.includes(ply)) this.line = null;
    this.ply = ply;
    this.moved();
  }

  first() {
    this.go(this.anchor.path()[0]?.parent ?? this.anchor);
  }

  last() {
    this.go((this.line?.plies ?? this.ply.sequel()).at(-1));
  }

  /** @param {number} offset leads to a rival of the last move */
  sideways(offset) {
    const rivals = this.line ? [] : this.ply.parent?.children ?? [];
    this.go(rivals[rivals.indexOf(this.ply) + offset]);
  }

  /**
   * Shows a move's line. One that starts inside another line takes over its moves so far.
   * @param {Ply} from
   * @param {Choice} choice
   * @param {{title: string, origin?: Ply, facts?: Facts, at?: number}} about
   */
  enter(from, choice, { title, origin = this.anchor, facts, at = 0 }) {
    const plies = this.line?.plies.slice(0, this.line.plies.indexOf(from) + 1) ?? [], kept = plies.length;
    for (const step of choice.line) plies.push((plies.at(-1) ?? from).peek(step));
    this.line = { title, plies, origin, choice, facts };
    this.go(plies[kept + at]);
  }

  leave() {
    if (this.line) this.go(this.line.origin);
  }

  /**
   * Puts a line's moves in the tree.
   * @param {Ply} until
   * @returns {Ply} the tree's own ply for that one
   */
  graft(until) {
    const plies = this.line?.plies.slice(0, this.line.plies.indexOf(until) + 1) ?? [];
    return plies.reduce((ply, next) => ply.play(next.step), plies[0]?.parent ?? until);
  }
}

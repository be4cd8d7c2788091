import { after, nativeName, other } from "./position.js";

/** A position in a tree of variations, with the move that led to it. */
export class Ply {
  /** @type {Ply[]} The first is the main move. */
  children = [];
  /** Plies count from 1, with 0 for the start. */
  number = 0;
  mark = "";
  /** @type {string[]} */
  before = [];
  /** @type {string[]} */
  comments = [];
  /** @type {Analysis | undefined} */
  analysis;
  /** @type {Analysis | undefined} The review's own, on which its verdicts rest however deep `analysis` has gone since. */
  reviewed;
  /** @type {Verdict | undefined} */
  verdict;

  /**
   * @param {Position} position
   * @param {Ply | null} parent
   * @param {Step} step
   */
  constructor(position, parent = null, step = [-1]) {
    this.position = position;
    this.parent = parent;
    this.step = step;
    this.square = step[0];
    this.side = other(position.toMove);
    if (parent) this.number = parent.number + 1;
  }

  /** A review has no marks of praise, so the user's stand unless it finds fault. */
  get shownMark() {
    return this.verdict ? this.verdict.mark || (this.mark.startsWith("!") ? this.mark : "") : this.mark;
  }

  /** @returns {Ply[]} the moves from the start to here */
  path() {
    return this.parent ? [...this.parent.path(), this] : [];
  }

  /** @returns {Ply[]} the main moves from here on */
  sequel() {
    return this.children.length ? [this.children[0], ...this.children[0].sequel()] : [];
  }

  /** @param {Step} step leads to a position that is not put in the tree */
  peek(step) {
    return new Ply(after(this.position, step), this, step);
  }

  /** @param {Step} step is added to the tree, unless it is there */
  play(step) {
    const known = this.children.find((child) => child.square === step[0]);
    return known ?? this.children[this.children.push(this.peek(step)) - 1];
  }

  /** @param {number} square */
  choice(square, analysis = this.analysis) {
    return analysis?.choices.find((choice) => choice.line[0][0] === square);
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  /** Makes the line through here the main line. */
  promote() {
    for (const ply of this.path()) {
      ply.remove();
      ply.parent?.children.unshift(ply);
    }
  }

  /** @returns {number[]} which child to take at each ply, to come here from the start */
  route() {
    return this.path().map((ply) => ply.parent?.children.indexOf(ply) ?? 0);
  }
}

/** A record as a tree that can grow. */
export class Game {
  /** @type {Review | undefined} */
  review;

  /** @param {GameRecord} record */
  constructor(record) {
    this.record = record;
    this.root = new Ply(record.board);
    this.root.comments = record.comments ?? [];
    const plies = [this.root];
    for (const { parent, step, mark = "", before = [], comments = [] } of record.nodes) {
      const ply = Object.assign(plies[parent].peek(step), { mark, before, comments });
      plies[parent].children.push(ply);
      plies.push(ply);
    }
    this.recordedEnd = this.end();
  }

  mainLine() {
    return [this.root, ...this.root.sequel()];
  }

  end() {
    return this.root.sequel().at(-1) ?? this.root;
  }

  /** @param {number[]} route */
  follow(route) {
    return route.reduce((ply, turn) => ply.children[turn] ?? ply, this.root);
  }

  /** @param {Review} review */
  setReview(review) {
    this.review = review;
    this.reviewedLine().forEach((ply, i) => {
      ply.analysis = ply.reviewed = review.analyses[i];
      ply.verdict = review.verdicts[i - 1];
    });
  }

  reviewedLine() {
    return this.mainLine().slice(0, this.review?.analyses.length ?? 0);
  }

  /**
   * @param {number} square
   * @param {Side} side
   */
  name(square, side) {
    return this.record.names?.[side === "x" ? 0 : 1][square] ?? nativeName(square);
  }

  /** @param {string} name */
  tag(name) {
    return this.record.tags?.find((tag) => tag.Name.toLowerCase() === name.toLowerCase())?.Value ?? "";
  }

  /** @param {Ply} ply @returns {{start: string, squares: number[]}} the position, as the server takes it */
  place(ply) {
    return { start: this.record.start, squares: ply.path().map(({ square }) => square) };
  }

  /**
   * @param {{reviewed?: boolean}} options reviewed puts the review's marks and remarks in
   * @returns {GameRecord}
   */
  toRecord({ reviewed = false } = {}) {
    /** @type {RecordNode[]} */
    const nodes = [];
    /** @param {Ply} ply @param {number} parent */
    const add = (ply, parent) => {
      const comments = reviewed && ply.verdict?.remark ? [...ply.comments, ply.verdict.remark] : ply.comments;
      const number = nodes.push({
        parent, step: ply.step, mark: (reviewed ? ply.shownMark : ply.mark) || undefined,
        before: ply.before.length ? ply.before : undefined, comments: comments.length ? comments : undefined,
      });
      for (const child of ply.children) add(child, number);
    };
    for (const child of this.root.children) add(child, 0);
    const record = { ...this.record, nodes };
    return this.end() === this.recordedEnd ? record : withoutResult(record);
  }
}

/**
 * A recorded result does not hold for a main line that has changed.
 * @param {GameRecord} record
 */
export function withoutResult(record) {
  return { ...record, result: "", tags: record.tags?.filter((tag) => !/^(result|termination)$/i.test(tag.Name)) };
}

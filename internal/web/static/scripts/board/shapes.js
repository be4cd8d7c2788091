import { svg } from "../lib/dom.js";
import { boardOf, boardsOf } from "../model/position.js";

/** @typedef {[number, number]} Point */

// Sizes are in the units of the board's viewBox. board.css lays its grid out to match.
export const CELL = 60;
export const SMALL = 3 * CELL;
const GAP = 12;
export const WHOLE = 3 * SMALL + 4 * GAP;

/** @param {number} board @returns {Point} */
export function boardCentre(board) {
  /** @param {number} n */
  const middle = (n) => GAP + n * (SMALL + GAP) + SMALL / 2;
  return [middle(board % 3), middle(Math.floor(board / 3))];
}

/** @param {number} square @returns {Point} */
export function centre(square) {
  const [x, y] = boardCentre(boardOf(square)), cell = square % 9;
  return [x + (cell % 3 - 1) * CELL, y + (Math.floor(cell / 3) - 1) * CELL];
}

/**
 * @param {Point} at
 * @param {number} size
 * @param {string} kind
 */
export function box([x, y], size, kind) {
  return svg("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: 9, class: kind });
}

/**
 * @param {Point} at
 * @param {number} r
 * @param {string} side "x", "o" or "tied"
 * @param {string} kind
 */
export function glyph([x, y], r, side, kind) {
  const round = r * 1.1;
  const d = {
    x: `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
    o: `M${x - round} ${y}a${round} ${round} 0 0 0 ${2 * round} 0a${round} ${round} 0 0 0 ${-2 * round} 0`,
  }[side] ?? `M${x - r} ${y - r / 3}h${2 * r}m0 ${2 * r / 3}h${-2 * r}`;
  return svg("path", { class: `${kind} ${side}`, d });
}

/**
 * A stroke through three boards in a row.
 * @param {Mask} boards
 * @param {string} kind
 */
export function strike(boards, kind) {
  const [[x1, y1], , [x2, y2]] = boardsOf(boards).map(boardCentre);
  const beyond = 60 / Math.hypot(x2 - x1, y2 - y1), dx = (x2 - x1) * beyond, dy = (y2 - y1) * beyond;
  return svg("path", { class: kind, d: `M${x1 - dx} ${y1 - dy}L${x2 + dx} ${y2 + dy}` });
}

/**
 * @param {Point} at
 * @param {number} radius
 * @param {string} text
 * @param {string} kind
 */
export function badge([x, y], radius, text, kind) {
  return svg("g", { class: `badge ${kind}` },
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y, "font-size": radius * 1.15 }, text));
}

import { html, patch, svg } from "../lib/dom.js";
import { NINE, boardOf, boardsOf, ownerOf, sideName, squareOf, turnWords } from "../model/position.js";
import { valueWords } from "../panels/chips.js";
import { drawHover, drawScene } from "./drawing.js";
import { WHOLE } from "./shapes.js";

/**
 * All that a board shows.
 * @typedef {object} Scene
 * @property {Position} position
 * @property {number[]} legal the squares that can be chosen
 * @property {(square: number) => string} name
 * @property {Choice[]} [choices] values to put on their cells, best first
 * @property {{square: number, mark?: string}} [last]
 * @property {number} [next] the move played next
 * @property {Facts} [facts] of the last move
 * @property {{square: number, exact: boolean}} [hint] a cell, or only its board
 * @property {string} [pen] the mark that a choice makes, if not that of the side to move
 */

/** @param {number} row @param {number} column */
const squareAt = (row, column) => 27 * Math.floor(row / 3) + 9 * Math.floor(column / 3) + 3 * (row % 3) + column % 3;

const SQUARES_BY_ROW = NINE.flatMap((row) => NINE.map((column) => squareAt(row, column)));

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The one board of every page. It has no rules in it: it is given a position and the
 * squares that may be chosen. A picture shows them, under a grid for the pointer,
 * the keyboard and screen readers.
 */
export class Board {
  /** @type {Scene | undefined} */
  scene;
  pointed = -1;
  /** The board whose number was typed, while the cell's is awaited. */
  typed = -1;
  picture = svg("g");
  hover = svg("g");
  cells = SQUARES_BY_ROW.map((_, square) => html("div", { role: "gridcell", tabindex: -1, "data-cell": square }));
  grid = html("div", { class: "cells", role: "grid" },
    NINE.map((row) => html("div", { role: "row" }, NINE.map((column) => this.cells[squareAt(row, column)]))));
  element = html("div", { class: "board" },
    svg("svg", { viewBox: `0 0 ${WHOLE} ${WHOLE}`, "aria-hidden": "true" }, this.picture, this.hover), this.grid);

  /** @param {(square: number) => unknown} chosen */
  constructor(chosen) {
    this.chosen = chosen;
    this.cells.forEach((cell, square) => {
      cell.onclick = () => this.choose(square);
      cell.onpointerenter = (event) => this.point(event.pointerType === "mouse" ? square : -1);
      cell.onkeydown = (event) => this.press(event, square);
    });
    this.grid.onpointerleave = () => this.point(-1);
    // A click takes no focus, so that the arrow keys go on stepping through the game.
    this.grid.onmousedown = (event) => event.preventDefault();
    /** @type {Keys} */
    this.keys = Object.fromEntries(NINE.map((n) => [`${n + 1}`, () => this.type(n)]));
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.position !== this.scene?.position) this.typed = -1;
    this.scene = scene;
    patch(this.picture, drawScene(scene));
    this.point(this.pointed);
    this.grid.ariaLabel = `Board. ${turnWords(scene.position)}`;
    const focused = this.cells.findIndex((cell) => cell === document.activeElement);
    const entry = focused >= 0 ? focused : scene.legal[0] ?? 0;
    this.cells.forEach((cell, square) => {
      cell.tabIndex = square === entry ? 0 : -1;
      cell.ariaDisabled = `${!scene.legal.includes(square)}`;
      cell.ariaLabel = describe(scene, square);
    });
  }

  /** @param {number} square */
  choose(square) {
    if (this.scene?.legal.includes(square)) this.chosen(square);
  }

  /** @param {number} square */
  point(square) {
    this.pointed = square;
    patch(this.hover, this.scene?.legal.includes(square) && drawHover(this.scene, square));
  }

  /** @param {number} digit is a cell where only one board has moves, and otherwise first a board and then a cell */
  type(digit) {
    const boards = boardsOf(this.scene?.legal.reduce((mask, square) => mask | 1 << boardOf(square), 0) ?? 0);
    const board = boards.length === 1 ? boards[0] : this.typed;
    this.typed = board < 0 && boards.includes(digit) ? digit : -1;
    if (board >= 0) this.choose(9 * board + digit);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} square
   */
  press(event, square) {
    const index = SQUARES_BY_ROW.indexOf(square), arrow = ARROWS[event.key];
    if (arrow) {
      const next = this.cells[squareAt((Math.floor(index / 9) + arrow[0] + 9) % 9, (index % 9 + arrow[1] + 9) % 9)];
      for (const cell of this.cells) cell.tabIndex = cell === next ? 0 : -1;
      next.focus();
    } else if (event.key === "Enter" || event.key === " ") this.choose(square);
    else return;
    event.preventDefault();
  }
}

/**
 * @param {Scene} scene
 * @param {number} square
 */
function describe({ position, choices, name, last, hint }, square) {
  const mark = position.cells[square], owner = ownerOf(position, boardOf(square));
  const choice = choices?.find((candidate) => squareOf(candidate) === square);
  return [
    name(square),
    mark === "." ? "empty" : sideName(mark),
    last?.square === square && "last move",
    hint?.exact && hint.square === square && "hint",
    choice && valueWords(choice),
    choice && choice === choices?.[0] && "best move",
    owner && (owner === "tied" ? "in a tied board" : `in a board won by ${sideName(owner)}`),
  ].filter(Boolean).join(", ");
}

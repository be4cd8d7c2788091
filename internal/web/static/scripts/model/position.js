// Reads the positions that Go has spelt out. No rule of the game is here.

export const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** @param {Mask} mask */
export const boardsOf = (mask) => NINE.filter((board) => mask & (1 << board));

/** @param {number} square */
export const boardOf = (square) => Math.floor(square / 9);

/** @param {number} square */
export const nativeName = (square) => `${boardOf(square) + 1}-${square % 9 + 1}`;

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "x" ? "o" : "x");

/** @param {string} side */
export const sideName = (side) => side.toUpperCase();

/** @param {Result} result */
export const isProved = (result) => result === "win" || result === "draw" || result === "loss";

/** @param {Choice} choice */
export const squareOf = (choice) => choice.line[0][0];

/**
 * @param {Position} position
 * @param {Step} step
 * @returns {Position}
 */
export function after(position, step) {
  const [square, open, wonX, wonO, tied, shut, bigLine, status] = step, { cells, toMove } = position;
  const next = { ...position, open, toMove: other(toMove), cells: cells.slice(0, square) + toMove + cells.slice(square + 1) };
  return step.length > 2 ? { ...next, wonX, wonO, tied, shut, bigLine, status } : next;
}

/** @param {Position} position */
export const openSquares = (position) =>
  boardsOf(position.open).flatMap((board) => NINE.map((cell) => 9 * board + cell)).filter((square) => position.cells[square] === ".");

/**
 * @param {Position} position
 * @param {number} board
 */
export function ownerOf(position, board) {
  const bit = 1 << board;
  if (position.wonX & bit) return "x";
  if (position.wonO & bit) return "o";
  return position.tied & bit ? "tied" : "";
}

/** @param {Position} position */
export function turnWords(position) {
  if (position.status) return ["X has won", "O has won", "The game is drawn"][position.status - 1];
  const open = boardsOf(position.open);
  return `${sideName(position.toMove)} to move ${open.length === 1 ? `in board ${open[0] + 1}` : "in any open board"}`;
}

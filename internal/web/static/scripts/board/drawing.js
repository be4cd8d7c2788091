import { svg } from "../lib/dom.js";
import { NINE, boardOf, boardsOf, nativeName, ownerOf, squareOf } from "../model/position.js";
import { markKind } from "../panels/chips.js";
import { drawForetold, drawPointers } from "./facts.js";
import { CELL, SMALL, badge, boardCentre, box, centre, glyph, strike } from "./shapes.js";

/** @import { Scene } from "./board.js" */

const NEAR_THE_BEST = 4, GOOD_BESIDE_A_WIN = 75, LONGEST_COORDINATE = 7;

/**
 * @param {Position} position
 * @param {number} board
 */
function tile(position, board) {
  const at = boardCentre(board), [x, y] = at, owner = ownerOf(position, board), reach = SMALL / 2 - 8;
  const open = position.open & (1 << board);
  const lines = [-CELL / 2, CELL / 2].map((d) => `M${x + d} ${y - reach}v${2 * reach}M${x - reach} ${y + d}h${2 * reach}`);
  return svg("g", { class: `tile ${open ? `open ${position.toMove}` : ""}` },
    box(at, SMALL, "face"),
    owner && box(at, SMALL, `tint ${owner}`),
    svg("path", { class: "lines", d: lines.join("") }));
}

/**
 * @param {Scene} scene
 * @param {number} board
 */
function marks({ position, last }, board) {
  const owner = ownerOf(position, board), bit = 1 << board;
  return svg("g", { class: owner && `decided ${position.shut & bit ? "shut" : ""} ${position.open & bit ? "in-play" : ""}` },
    NINE.map((cell) => 9 * board + cell).map((square) =>
      position.cells[square] !== "." && glyph(centre(square), 13.5, position.cells[square], square === last?.square ? "stone fresh" : "stone")),
    owner && glyph(boardCentre(board), 56, owner, "owner"));
}

/**
 * A proof fills its cell and an estimate never does.
 * @param {Choice} choice
 * @param {number} good is the percentage from which an estimate stands out
 */
function value(choice, good) {
  const [x, y] = centre(squareOf(choice)), [, head, length] = /^([WL](?=.)|.*)(.*)$/.exec(choice.label) ?? [];
  const rank = choice.percent < good ? "poor" : "";
  return svg("g", { class: `choice ${choice.result} ${rank}`, "data-square": squareOf(choice) },
    box([x, y], CELL - 11, ""),
    svg("text", { x, y: length ? y - 9 : y }, head),
    length && svg("text", { x, y: y + 11, class: "length" }, length));
}

/**
 * Each empty cell has its number, which follows its board's in a move's name. In another notation it has its whole name.
 * @param {Scene} scene
 */
function coordinates({ position, choices = [], name }) {
  const filled = choices.filter((choice) => choice.result !== "unknown").map(squareOf);
  return [...position.cells].map((mark, square) => {
    const [x, y] = centre(square), board = boardOf(square), whole = name(square);
    const text = whole === nativeName(square) || whole.length > LONGEST_COORDINATE ? `${square % 9 + 1}` : whole;
    return mark === "." && !(position.shut & (1 << board)) && !filled.includes(square) &&
      svg("text", { class: "coordinate", x: x + 24, y: y + 20 }, text);
  });
}

/** @param {number} board */
function boardNumber(board) {
  const [x, y] = boardCentre(board);
  return badge([x - SMALL / 2 + 1, y - SMALL / 2 + 1], 11, `${board + 1}`, "number");
}

/** @param {number} square @returns {[number, number]} */
function corner(square) {
  const [x, y] = centre(square);
  return [x + 22, y - 22];
}

/**
 * @param {Scene} scene
 * @returns {Child} layers, from the bottom up
 */
export function drawScene(scene) {
  const { position, choices = [], last, next, facts, hint } = scene;
  const good = choices[0]?.result === "win" ? GOOD_BESIDE_A_WIN : choices[0]?.percent - NEAR_THE_BEST;
  return [
    NINE.map((board) => tile(position, board)),
    facts && drawForetold(position, facts),
    last && box(centre(last.square), CELL - 7, `latest ${position.cells[last.square]}`),
    NINE.map((board) => marks(scene, board)),
    choices.map((choice) => value(choice, good)),
    coordinates(scene),
    next !== undefined && box(centre(next), CELL - 4, "next"),
    hint && (hint.exact ? box(centre(hint.square), CELL - 6, "hint") : box(boardCentre(boardOf(hint.square)), SMALL + 4, "hint")),
    facts && last && drawPointers(position, last.square, facts),
    position.bigLine > 0 && strike(position.bigLine, "big-line"),
    NINE.map(boardNumber),
    choices.length > 0 && badge(corner(squareOf(choices[0])), 9, "★", "best"),
    last?.mark && badge(corner(last.square), 13, last.mark, markKind(last.mark)),
  ].map((layer) => svg("g", {}, layer));
}

/**
 * What the pointer is over: the mark that a click would make, and where that would send the opponent.
 * @param {Scene} scene
 * @param {number} square
 */
export function drawHover({ position, choices, pen = position.toMove }, square) {
  const choice = choices?.find((candidate) => squareOf(candidate) === square);
  return [
    box(centre(square), CELL - 7, "pointed"),
    !choice && pen !== "." && glyph(centre(square), 13.5, pen, "ghost"),
    boardsOf(choice?.line[0][1] ?? 0).map((board) => box(boardCentre(board), SMALL + 4, "destination")),
  ];
}

import { svg } from "../lib/dom.js";
import { boardOf, boardsOf, ownerOf, sideName } from "../model/position.js";
import { SMALL, boardCentre, box, centre, strike } from "./shapes.js";

/**
 * An arrow from a move to just inside the board that it sends the opponent to.
 * @param {number} square
 * @param {number} board
 */
function arrow(square, board) {
  const [x1, y1] = centre(square), [x2, y2] = boardCentre(board);
  const dx = x2 - x1, dy = y2 - y1, whole = Math.hypot(dx, dy), start = 24;
  const end = Math.max(start + 34, whole * (1 - (SMALL / 2 - 8) / Math.max(Math.abs(dx), Math.abs(dy))));
  return svg("path", {
    class: "arrow",
    transform: `translate(${x1} ${y1}) rotate(${Math.atan2(dy, dx) * 180 / Math.PI})`,
    d: `M${start} -4H${end - 20}v-9L${end} 0l-20 13v-9H${start}z`,
  });
}

/**
 * @param {Position} position
 * @param {Facts} facts
 */
const stillToFall = (position, { falls }) =>
  falls.flatMap(({ side, boards }) => boardsOf(boards).filter((board) => !ownerOf(position, board)).map((board) => ({ side, board })));

/**
 * What the reason for a mark foretells, to go under the marks. It is faint or dashed, since it has not happened yet.
 * @param {Position} position
 * @param {Facts} facts
 */
export function drawForetold(position, facts) {
  return [
    stillToFall(position, facts).map(({ side, board }) => box(boardCentre(board), SMALL - 4, `falls ${side}`)),
    facts.bigLines.map(({ side, boards }) => strike(boards, `threat ${side}`)),
  ];
}

/**
 * Where a move sends the opponent and whose the boards will be, to go over the marks.
 * @param {Position} position
 * @param {number} square
 * @param {Facts} facts
 */
export function drawPointers(position, square, facts) {
  const away = boardsOf(facts.sentTo).filter((board) => !facts.freeMove && board !== boardOf(square));
  return [
    away.length ? away.map((board) => arrow(square, board)) : boardsOf(facts.sentTo).map((board) => box(boardCentre(board), SMALL + 4, "sent")),
    stillToFall(position, facts).map(({ side, board }) => {
      const [x, middle] = boardCentre(board), y = middle + SMALL / 2 + 2;
      return svg("g", { class: `flag ${side}` },
        svg("rect", { x: x - 34, y: y - 9, width: 68, height: 18, rx: 9 }),
        svg("text", { x, y }, side === "tied" ? "ends tied" : `falls to ${sideName(side)}`));
    }),
  ];
}

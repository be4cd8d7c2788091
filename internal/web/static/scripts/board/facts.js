import { svg } from "../lib/dom.js";
import { boardOf, boardsOf } from "../model/position.js";
import { SMALL, boardCentre, box, centre, glyph, strike } from "./shapes.js";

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
 * What the reason for a mark foretells, to go under the marks. It is faint or dashed, since it has not happened yet.
 * @param {Facts} facts
 */
export function drawForetold(facts) {
  return [
    facts.falls.flatMap(({ side, boards }) => boardsOf(boards).map((board) => box(boardCentre(board), SMALL - 4, `falls ${side}`))),
    facts.bigLines.map(({ side, boards }) => strike(boards, `threat ${side}`)),
  ];
}

/**
 * Where a move sends the opponent and whose the boards will be, to go over the marks.
 * @param {number} square
 * @param {Facts} facts
 */
export function drawPointers(square, facts) {
  const away = boardsOf(facts.sentTo).filter((board) => !facts.freeMove && board !== boardOf(square));
  return [
    away.length ? away.map((board) => arrow(square, board)) : boardsOf(facts.sentTo).map((board) => box(boardCentre(board), SMALL + 4, "sent")),
    facts.falls.flatMap(({ side, boards }) => boardsOf(boards).map((board) => {
      const [x, middle] = boardCentre(board), y = middle + SMALL / 2;
      return svg("g", { class: `flag ${side}` }, svg("rect", { x: x - 17, y: y - 10, width: 34, height: 20, rx: 10 }), glyph([x, y], 4.5, side, ""));
    })),
  ];
}

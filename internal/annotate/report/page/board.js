// A square is 9 × board + cell. Sizes are in the units of the board's viewBox.
const CELL = 60, SMALL = 3 * CELL, GAP = 12, MARGIN = 6;

const boardCorner = (board) => [board % 3, Math.floor(board / 3)].map((n) => MARGIN + n * (SMALL + GAP));

function centre(square) {
  const [x, y] = boardCorner(Math.floor(square / 9)), cell = square % 9;
  return [x + (cell % 3 + 0.5) * CELL, y + (Math.floor(cell / 3) + 0.5) * CELL];
}

function box([x, y], size, kind) {
  return svg("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: 8, class: kind });
}

function glyph([x, y], r, side, kind) {
  const attributes = { class: `${kind} ${side}` };
  if (side === "o") return svg("circle", { ...attributes, cx: x, cy: y, r: r * 1.1 });
  if (side === "x") return svg("path", { ...attributes, d: `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}` });
  return svg("path", { ...attributes, d: `M${x - r} ${y - r / 3}h${2 * r}m0 ${2 * r / 3}h${-2 * r}` });
}

function smallBoard(position, board) {
  const [x, y] = boardCorner(board), middle = centre(9 * board + 4);
  const open = position.choices.some((choice) => Math.floor(choice.square / 9) === board);
  const owner = { x: "x", o: "o", "=": "tied" }[position.owners[board]];
  const lines = [CELL, 2 * CELL].map((d) => `M${x + d} ${y + 6}v${SMALL - 12}M${x + 6} ${y + d}h${SMALL - 12}`);
  const stones = [...position.cells.slice(9 * board, 9 * board + 9)].map((side, cell) =>
    side !== "." && glyph(centre(9 * board + cell), 14, side, owner ? "stone spent" : "stone"));
  return [
    box(middle, SMALL, open ? "small open" : "small"),
    owner && !open && box(middle, SMALL, `tint ${owner}`),
    svg("path", { class: "lines", d: lines.join("") }),
    stones,
    // Under the original rules a won board's empty cells still matter, so they stay in sight.
    owner && glyph(middle, 58, owner, position.shut & (1 << board) ? "owner" : "owner behind"),
  ];
}

function choiceCell(choice, onChoose) {
  const [x, y] = centre(choice.square), [, head, detail] = choice.label.match(/^([WL](?=.)|.*)(.*)$/);
  return svg("g", { class: `choice ${choice.result}`, "data-square": choice.square, onclick: () => onChoose(choice) },
    svg("title", {}, `${choice.name}: ${choice.words}`),
    box([x, y], CELL - 12, ""),
    svg("text", { x, y: detail ? y - 9 : y }, head),
    detail && svg("text", { x, y: y + 11, class: "detail" }, detail));
}

function cornerBadge(square, corner, text, kind) {
  const [x, y] = centre(square);
  return badge(x + corner * 21, y - 21, corner > 0 ? 13 : 10, text, kind);
}

// A line is drawn as numbered marks: X's on squares and O's on circles.
function ghosts(position, line) {
  return line.map((square, i) => {
    const [x, y] = centre(square), side = (position.toMove === "x") === (i % 2 === 0) ? "x" : "o";
    return svg("g", { class: `ghost ${side}` },
      side === "x" ? box([x, y], 44, "") : svg("circle", { cx: x, cy: y, r: 23 }),
      svg("text", { x, y }, `${side.toUpperCase()}${i + 1}`));
  });
}

function drawBoard({ position, last, next, preview, onChoose }) {
  const values = () => [
    position.choices.map((choice) => choiceCell(choice, onChoose)),
    next && box(centre(next.square), CELL - 3, "played"),
    position.choices.length > 0 && cornerBadge(position.choices[0].square, -1, "★", "best"),
    last?.mark && cornerBadge(last.square, 1, last.mark, last.kind),
  ];
  setChildren(byId("board"),
    Array.from(position.owners, (_, board) => smallBoard(position, board)),
    last && box(centre(last.square), CELL - 6, "latest"),
    preview ? ghosts(position, preview.line) : values());
}

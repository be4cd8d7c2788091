const PAD = { left: 22, right: 10, top: 12, bottom: 26 };

function graphScale(game) {
  const { width, height } = byId("graph").getBoundingClientRect();
  const step = (width - PAD.left - PAD.right) / Math.max(game.plies.length, 1);
  return {
    step,
    x: (ply) => PAD.left + ply * step,
    y: (score) => PAD.top + (1 - score) * (height - PAD.top - PAD.bottom),
  };
}

function plyUnder(game, event) {
  return Math.round((event.clientX - byId("graph").getBoundingClientRect().left - PAD.left) / graphScale(game).step);
}

function graphAxes(game, { x, y, step }) {
  const end = game.plies.length, every = [1, 2, 5, 10, 20].find((n) => n * step >= 36) ?? 20;
  const label = (text, left, top, anchor) => svg("text", { class: "label", x: left, y: top, "text-anchor": anchor }, text);
  return [
    [["X", 1], ["=", 0.5], ["O", 0]].map(([text, score]) => [
      svg("path", { class: "axis", d: `M${x(0)} ${y(score)}H${x(Math.max(end, 1))}` }),
      label(text, 0, y(score) + 4, "start"),
    ]),
    game.positions.map((_, ply) => ply % every === 0 && label(ply ? `${ply}` : "ply", x(ply), y(0) + 22, "middle")),
  ];
}

// Each side's lead is the part of one area that lies on its half of the graph.
function graphAreas(game, { x, y }, points) {
  const d = `M${x(0)} ${y(0.5)}L${points.join("L")}V${y(0.5)}z`;
  return [["x", 1], ["o", 0.5]].map(([side, top]) => [
    svg("clipPath", { id: `half-${side}` }, svg("rect", { y: y(top), width: "100%", height: y(0) - y(0.5) })),
    svg("path", { class: `area ${side}`, d, "clip-path": `url(#half-${side})` }),
  ]);
}

function graphCurve(game, { x, y }, points) {
  const paths = { proved: "", estimated: "" };
  let band = "", before = null;
  for (let ply = 1; ply < points.length; ply++) {
    const kind = isProved(game.positions[ply - 1].result) && isProved(game.positions[ply].result) ? "proved" : "estimated";
    paths[kind] += `${kind === before ? "" : `M${points[ply - 1]}`}L${points[ply]}`;
    if (kind === "proved") band += `M${x(ply - 1)} ${y(1)}H${x(ply)}V${y(0)}H${x(ply - 1)}z`;
    before = kind;
  }
  return [
    svg("path", { class: "band", d: band }),
    Object.entries(paths).map(([kind, d]) => svg("path", { class: `curve ${kind}`, d })),
  ];
}

function drawGraph(game, current) {
  const scale = graphScale(game), { x, y } = scale;
  const at = (ply) => [x(ply), y(game.positions[ply].scoreOfX)];
  const points = game.positions.map((_, ply) => at(ply).join(" "));
  setChildren(byId("graph"),
    graphAxes(game, scale),
    graphAreas(game, scale, points),
    graphCurve(game, scale, points),
    svg("path", { class: "cursor", d: `M${x(current)} ${y(1)}V${y(0)}` }),
    svg("circle", { class: "cursor", cx: x(current), cy: at(current)[1], r: 4 }),
    game.plies.map((ply, i) => ply.mark && badge(...at(i + 1), 9, ply.mark, ply.kind)));
}

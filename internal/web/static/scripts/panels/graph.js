import { card } from "../lib/controls.js";
import { html, patch, svg } from "../lib/dom.js";
import { isProved } from "../model/position.js";
import { markKind } from "./chips.js";

/** @import { Ply } from "../model/tree.js" */

const PAD = { left: 18, right: 8, top: 8, bottom: 24 };

/** X's expected score through a reviewed game. */
export class Graph {
  /** @type {Ply[]} */
  plies = [];
  current = 0;
  plot = svg("svg", { class: "graph", role: "img", "aria-label": "X's expected score after each ply" });
  element = card("graph", "Graph");

  /** @param {(ply: Ply) => void} go */
  constructor(go) {
    this.element.append(this.plot, html("p", { class: "key" },
      html("span", { class: "proved" }, "proved"), html("span", { class: "estimated" }, "estimated"), html("span", {}, "by ply")));
    /** @param {MouseEvent} event */
    const follow = ({ clientX }) => {
      const ply = Math.round((clientX - this.plot.getBoundingClientRect().left - PAD.left) / this.scale().step);
      go(this.plies[Math.max(0, Math.min(this.plies.length - 1, ply))]);
    };
    // A finger has to tap, since one that moves may be scrolling.
    this.plot.onclick = follow;
    this.plot.onpointermove = (event) => event.pointerType === "mouse" && event.buttons === 1 && follow(event);
    new ResizeObserver(() => this.draw()).observe(this.plot);
  }

  /**
   * @param {Ply[]} plies the reviewed line, from the start
   * @param {Ply} current may lie in a variation
   */
  show(plies, current) {
    this.plies = plies;
    this.current = current.path().filter((ply) => plies.includes(ply)).length;
    this.element.hidden = plies.length < 2;
    this.draw();
  }

  scale() {
    const { width, height } = this.plot.getBoundingClientRect();
    const step = (width - PAD.left - PAD.right) / (this.plies.length - 1);
    return {
      step,
      x: (/** @type {number} */ ply) => PAD.left + ply * step,
      y: (/** @type {number} */ score) => PAD.top + (1 - score) * (height - PAD.top - PAD.bottom),
    };
  }

  draw() {
    if (this.plies.length < 2) return;
    const { x, y, step } = this.scale(), { plies, current } = this, end = plies.length - 1;
    if (step <= 0) return;
    const heights = plies.map((ply) => y(ply.analysis?.standing.scoreOfX ?? 0.5)), points = heights.map((top, i) => `${x(i)} ${top}`);
    const every = [1, 2, 5, 10, 20].find((n) => n * step >= 32) ?? 20;
    patch(this.plot,
      Object.entries({ X: 1, "=": 0.5, O: 0 }).map(([text, score]) => [
        svg("path", { class: "axis", d: `M${x(0)} ${y(score)}H${x(end)}` }),
        svg("text", { x: 5, y: y(score) + 4 }, text),
      ]),
      plies.map((_, i) => i % every === 0 && svg("text", { x: x(i), y: y(0) + 20 }, `${i}`)),
      // Each side's lead is the part of one area that lies on its half.
      Object.entries({ x: 1, o: 0.5 }).map(([side, top]) => [
        svg("clipPath", { id: `half-${side}` }, svg("rect", { y: y(top), width: "100%", height: y(0) - y(0.5) })),
        svg("path", { class: `area ${side}`, d: `M${x(0)} ${y(0.5)}L${points.join("L")}V${y(0.5)}z`, "clip-path": `url(#half-${side})` }),
      ]),
      curves(plies, points),
      svg("path", { class: "cursor", "data-ply": current, d: `M${x(current)} ${y(1) - 4}V${y(0) + 4}` }),
      plies.map((ply, i) => ply.verdict?.mark && svg("circle", { class: `fault ${markKind(ply.verdict.mark)}`, cx: x(i), cy: heights[i], r: 4 },
        svg("title", {}, `Ply ${i}: ${markKind(ply.verdict.mark)}`))),
      svg("circle", { class: "cursor", cx: x(current), cy: heights[current], r: 6.5 }));
  }
}

/**
 * @param {Ply[]} plies
 * @param {string[]} points
 */
function curves(plies, points) {
  const proved = plies.map((ply) => isProved(ply.analysis?.standing.result ?? "unknown"));
  const paths = { proved: "", estimated: "" };
  let before = "";
  for (let i = 1; i < points.length; i++) {
    const kind = proved[i - 1] && proved[i] ? "proved" : "estimated";
    paths[kind] += `${kind === before ? "" : `M${points[i - 1]}`}L${points[i]}`;
    before = kind;
  }
  return Object.entries(paths).map(([kind, d]) => svg("path", { class: `curve ${kind}`, d }));
}

"use strict";

const byId = (id) => document.getElementById(id);

// Strings among the children become text nodes, so users' text is never markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") node.addEventListener("click", value);
    else node.setAttribute(name, value);
  }
  return setChildren(node, ...children);
}

function setChildren(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

const badge = (x, y, radius, text, kind) =>
  svg("g", { class: `badge ${kind}` },
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y, "font-size": radius * 1.2 }, text));

const isProved = (result) => ["win", "draw", "loss"].includes(result);

import { html, svg } from "./dom.js";

/** @import { Attributes } from "./dom.js" */

const ICONS = {
  first: "M5 4.5v11M15 4.5L9.5 10l5.5 5.5",
  back: "M12.5 4.5L7 10l5.5 5.5",
  forward: "M7.5 4.5L13 10l-5.5 5.5",
  last: "M15 4.5v11M5 4.5l5.5 5.5L5 15.5",
  theme: "M16.5 11.5A7 7 0 0 1 8.5 3.5a7 7 0 1 0 8 8z",
  open: "M10 13V3.5M6.5 7L10 3.5L13.5 7M3.5 12.5v4h13v-4",
  save: "M10 3.5V13M6.5 9.5L10 13l3.5-3.5M3.5 12.5v4h13v-4",
  copy: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  edit: "M3.5 16.5l1-4l9-9l3 3l-9 9zM11.5 5.5l3 3",
  plus: "M10 4v12M4 10h12",
  graph: "M3 14l4.5-6l4 4.5L17 5",
  play: "M6 4l10 6l-10 6z",
  retry: "M4 10a6 6 0 1 0 2-4.5L4 7.5M4 3.5v4h4",
  hint: "M8 17h4M7.5 14c0-2.5-2.5-3-2.5-6a5 5 0 0 1 10 0c0 3-2.5 3.5-2.5 6z",
  flag: "M5 17V3.5h10.5L13 7l2.5 3.5H5",
  up: "M10 16V4M5.5 8.5L10 4l4.5 4.5",
  close: "M5 5l10 10M15 5L5 15",
  list: "M4 5h12M4 10h12M4 15h12",
};

let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true));
addEventListener("keydown", () => (byPointer = false));

/** @param {keyof typeof ICONS} name */
export const icon = (name) => svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * @param {Child} content
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(content, action, attributes = {}) {
  return html("button", { type: "button", class: "button", ...attributes, onclick: () => void action() }, content);
}

/**
 * @param {Child} content
 * @param {string} label says what the button does, in place of its content
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function iconButton(content, label, action, attributes = {}) {
  return button(content, action, { class: "button bare", title: label, "aria-label": label, ...attributes });
}

/**
 * @param {string[][]} options each a value and its text, or a value that is its own text
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 * @param {Attributes} attributes
 */
export function select(options, chosen, choose, attributes = {}) {
  /** @param {Event & {target: HTMLSelectElement}} event */
  const onchange = ({ target }) => {
    // After a choice by mouse the arrow keys should step through the game again.
    if (byPointer) target.blur();
    choose(target.value);
  };
  return html("select", { ...attributes, onchange },
    options.map(([value, text]) => html("option", { value, selected: value === chosen }, text ?? value)));
}

/**
 * @param {string} label
 * @param {Child} control
 */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** @param {Child[]} buttons */
export const actions = (...buttons) => html("div", { class: "actions" }, buttons);

/**
 * @param {string} id
 * @param {string} label
 */
export const card = (id, label) => html("section", { id, class: "card", "aria-label": label });

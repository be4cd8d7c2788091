import { icon, iconButton } from "./controls.js";
import { html } from "./dom.js";
import { recall, remember } from "./storage.js";

// What a search finds has a voice of its own, so that it does not cut the move's short.
const voices = {
  move: html("p", { id: "announcement", class: "unseen", role: "status" }),
  search: html("p", { class: "unseen", role: "status" }),
};

/**
 * @param {string} text is read out by screen readers
 * @param {keyof typeof voices} voice
 */
export function announce(text, voice = "move") {
  voices[voice].textContent = text;
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  remember("theme", dataset.theme);
}

/** @param {EventTarget | null} target */
export const takesText = (target) => target instanceof Element && target.closest("input, select, textarea, dialog") !== null;

/** The frame of both pages: a header, and one view at a time, which gets the keys. */
export class Shell {
  /** @type {View} */
  view = { element: html("main"), keys: {} };

  /**
   * @param {Child} header
   * @param {Keys} keys work in every view
   */
  constructor(header, keys = {}) {
    this.keys = keys;
    document.documentElement.dataset.theme = recall("theme", "", { shared: true });
    document.body.append(
      html("header", {}, header, iconButton(icon("theme"), "Switch between light and dark", toggleTheme, { id: "theme" })),
      this.view.element, voices.move, voices.search);
    addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {View} view */
  show(view) {
    if (view.element !== this.view.element) this.view.element.replaceWith(view.element);
    this.view = view;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // Many keyboards need AltGr for brackets, which arrives as Ctrl and Alt.
    const modified = event.metaKey || (event.altKey ? !"[]".includes(event.key) : event.ctrlKey);
    if (event.defaultPrevented || modified || takesText(event.target)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = this.view.keys[key] ?? this.keys[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

/**
 * Lays a board out with its panels. On a narrow screen the two columns become one,
 * which scrolls while the board and the buttons stay in sight.
 * @param {{stage: Element, work: Child, about: Child, steps?: Element}} parts
 */
export function layout({ stage, work, about, steps }) {
  return html("main", { class: "table" }, stage,
    html("div", { class: "panels" }, html("div", { class: "column work" }, work), html("div", { class: "column about" }, about)),
    steps);
}

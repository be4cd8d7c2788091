import { button } from "../lib/controls.js";
import { html } from "../lib/dom.js";

/**
 * A row of buttons of which one is pressed.
 * @param {string} label
 * @param {[string, Child][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function segments(label, options, chosen, choose) {
  return html("div", { class: "field" }, html("span", { "aria-hidden": "true" }, label),
    html("div", { class: "segments", role: "group", "aria-label": label }, options.map(([value, content]) =>
      button(content, () => choose(value), { value, "aria-pressed": `${value === chosen}` }))));
}

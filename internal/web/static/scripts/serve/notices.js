import { button, icon, iconButton } from "../lib/controls.js";
import { html, show } from "../lib/dom.js";

const SECONDS = 10, MOST_LINES = 4;

export const notice = html("div", { id: "notice", class: "notice", role: "alert", hidden: true });
let timer = 0;

export const dismiss = () => show(notice);

/**
 * @param {string[]} lines
 * @param {{undo?: () => void, lasting?: boolean}} options
 */
export function notify(lines, { undo, lasting = false } = {}) {
  const more = lines.length - MOST_LINES;
  const undoOnce = () => {
    dismiss();
    undo?.();
  };
  show(notice, lines.length > 0 && [
    html("div", {}, lines.slice(0, MOST_LINES).map((line) => html("p", {}, sentence(line))), more > 0 && html("p", {}, `And ${more} more.`)),
    undo && button("Undo", undoOnce, { id: "undo" }),
    iconButton(icon("close"), "Dismiss", dismiss),
  ]);
  clearTimeout(timer);
  if (!lasting) timer = setTimeout(dismiss, 1000 * SECONDS);
}

/** @param {string} text is a message of the program's, which may begin with a file's name */
export const sentence = (text) => text.replace(/^[a-z](?=[a-z]*[ ,])/, (first) => first.toUpperCase());

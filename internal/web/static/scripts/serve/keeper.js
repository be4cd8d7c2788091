import { remember } from "../lib/storage.js";
import { notify } from "./notices.js";

const DELAY_MS = 300;

/**
 * Returns a function that has some state kept for the next visit, soon or when the page goes.
 * @param {string} name
 * @param {(() => unknown)[]} states the whole, then less and less of it in case that does not fit
 */
export function keeper(name, ...states) {
  let timer = 0, warned = false;
  const keep = () => {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    if (states.some((state) => remember(name, state())) || warned) return;
    warned = true;
    notify(["The browser cannot keep this, so a reload would lose it. Save what you need as a file."], { lasting: true });
  };
  addEventListener("pagehide", keep);
  return () => {
    timer ||= setTimeout(keep, DELAY_MS);
  };
}

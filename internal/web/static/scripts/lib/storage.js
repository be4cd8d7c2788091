// A tab reloads what it kept itself, and a new tab starts from what any tab kept last.
// The number changes with the shape of what is kept.
const PREFIX = "uttt-analyze/1/";
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @param {{shared?: boolean}} options shared is for what all tabs have in common
 * @returns {T}
 */
export function recall(name, fallback, { shared = false } = {}) {
  for (const store of STORES.slice(shared ? 1 : 0)) {
    try {
      const text = window[store].getItem(PREFIX + name);
      if (text !== null) return JSON.parse(text);
    } catch {
      // The browser forbids storage.
    }
  }
  return fallback;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} whether a reload will find it
 */
export function remember(name, value) {
  const text = JSON.stringify(value);
  const [forTab] = STORES.map((store) => {
    try {
      window[store].setItem(PREFIX + name, text);
      return true;
    } catch {
      return false;
    }
  });
  return forTab;
}

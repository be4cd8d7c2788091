/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */

const HANDLERS = ["onclick", "onchange"];

/**
 * @param {Child} child
 * @returns {Node[]} Strings become text nodes, so users' text is never markup.
 */
function toNodes(child) {
  if (Array.isArray(child)) return child.flatMap(toNodes);
  if (!child) return [];
  return [typeof child === "string" ? document.createTextNode(child) : child];
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...toNodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Gives an element new children by changing those that it has. Values arrive several
 * times a second, and a replaced element would lose its focus or a click in progress.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const old = [...parent.childNodes], fresh = toNodes(children);
  fresh.forEach((node, i) => {
    if (!old[i]) parent.append(node);
    else if (old[i].nodeName !== node.nodeName) old[i].replaceWith(node);
    else morph(old[i], node);
  });
  for (const node of old.slice(fresh.length)) node.remove();
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  patch(old, ...fresh.childNodes);
  if (old instanceof HTMLSelectElement && old.value !== chosen) old.value = chosen;
}

/**
 * Fills a panel, and hides it while it has nothing to show.
 * @param {HTMLElement} panel
 * @param {Child[]} children
 */
export function show(panel, ...children) {
  patch(panel, children);
  panel.hidden = !panel.firstChild;
}

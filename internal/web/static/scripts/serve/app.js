import { Shell } from "../lib/shell.js";
import { html, patch } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { lostBanner } from "./api.js";
import { notice } from "./notices.js";
import { Opener } from "./opener.js";

/**
 * @typedef {object} Tab
 * @property {string} label
 * @property {() => View} view
 * @property {(active: boolean) => void} activate is also called when a lost server is back
 * @property {(records: GameRecord[], notes: string[]) => void} open
 * @property {() => string} rules
 */

/** The page of `serve`: its tabs, and the ways between them. */
export class App {
  /** @type {Record<string, Tab>} */
  tabs = {};
  current = "";
  menu = html("nav", { class: "tabs", "aria-label": "Sections" });
  shell = new Shell([html("span", { class: "brand" }, html("img", { src: "icon.svg", alt: "" }), "uttt-analyze"), this.menu]);

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** Whether this is the first visit since the server started, and so no reload. */
    this.isNewRun = recall("run", "") !== session.run;
    this.opener = new Opener(session, () => this.tab.rules(), (reading) => this.receive(reading));
    document.body.append(lostBanner, notice, this.opener.element);
    addEventListener("hashchange", () => this.go(location.hash.slice(1)));
  }

  get tab() {
    return this.tabs[this.current];
  }

  /** Opens what the command line named, once: a reload comes back to what the user has made of it. */
  start() {
    const { run, opening } = this.session, name = location.hash.slice(1);
    this.go(Object.hasOwn(this.tabs, name) ? name : recall("tab", "explore"));
    if (opening && this.isNewRun) this.open(opening.tab, opening.records, remarks(opening));
    remember("run", run);
  }

  /** @param {string} name */
  go(name) {
    if (!Object.hasOwn(this.tabs, name) || name === this.current) return;
    this.tabs[this.current]?.activate(false);
    this.current = name;
    remember("tab", name);
    history.replaceState(null, "", `#${name}`);
    document.title = `${this.tab.label} · uttt-analyze`;
    patch(this.menu, Object.entries(this.tabs).map(([id, { label }]) => html("a", { href: `#${id}`, "aria-current": id === name && "page" }, label)));
    this.refresh();
  }

  refresh() {
    this.shell.show(this.tab.view());
    this.tab.activate(true);
  }

  /**
   * @param {string} name
   * @param {GameRecord[]} records
   * @param {string[]} notes
   */
  open(name, records, notes = []) {
    this.tabs[name].open(records, notes);
    if (name === this.current) this.refresh();
    else this.go(name);
  }

  /** @param {Reading} reading goes to the tab on show, if that takes it */
  receive(reading) {
    this.open(reading.tab === "train" || this.current === "play" ? reading.tab : this.current, reading.records, remarks(reading));
  }

  ruleChoices() {
    return this.session.rules.map(({ name }) => [name]);
  }

  /** @param {string} rules */
  explain(rules) {
    return html("p", { class: "quiet" }, this.session.rules.find(({ name }) => name === rules)?.summary);
  }
}

/** @param {Reading} reading */
const remarks = ({ problems, notes }) => [...problems.map((problem) => `Left out: ${problem}`), ...notes];

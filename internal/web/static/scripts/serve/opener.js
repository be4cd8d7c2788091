import { actions, button, field } from "../lib/controls.js";
import { html, show } from "../lib/dom.js";
import { takesText } from "../lib/shell.js";
import { Refusal, call, report } from "./api.js";
import { sentence } from "./notices.js";

/** @param {string} first @param {string[]} names */
const choices = (first, names) => html("select", {}, html("option", { value: "" }, first), names.map((name) => html("option", {}, name)));

/** Takes text and files, by its dialog or pasted or dropped anywhere on the page. */
export class Opener {
  text = html("textarea", { id: "pasted", rows: 8, spellcheck: "false", autofocus: true, placeholder: "1. 5-5 5-1 2. 1-5 …" });
  file = html("input", { id: "file", type: "file", hidden: true });
  problem = html("p", { id: "problem", class: "problem", role: "alert", hidden: true });
  /** @type {File | undefined} A file that was refused, to try again with other settings. */
  refused;

  /**
   * @param {Session} session
   * @param {() => string} usualRules are those of a text that names none
   * @param {(reading: Reading) => void} opened
   */
  constructor(session, usualRules, opened) {
    this.session = session;
    this.usualRules = usualRules;
    this.opened = opened;
    this.notation = choices("Detect it", session.notations);
    this.rules = choices("As the text says", session.rules.map(({ name }) => name));
    /** @type {HTMLDialogElement} */
    this.element = html("dialog", { "aria-labelledby": "open-title" },
      html("h2", { id: "open-title" }, "Open a position, games or puzzles"),
      field("Paste them in any notation, or drop a file on the page", this.text),
      html("div", { class: "fields" }, field("Notation", this.notation), field("Rules", this.rules)),
      this.problem,
      actions(
        button("Open", () => this.read(this.text.value || !this.refused ? new Blob([this.text.value]) : this.refused), { id: "read", class: "button primary" }),
        button("Choose a file…", () => this.file.click()),
        button("Cancel", () => this.element.close())),
      this.file);
    this.file.onchange = () => this.readFile(this.file.files?.[0]);
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => this.receive(event, event.dataTransfer));
    addEventListener("paste", (event) => this.receive(event, event.clipboardData));
  }

  show(problem = "") {
    show(this.problem, sentence(problem));
    if (!this.element.open) this.element.showModal();
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  receive(event, data) {
    // Text that is copied from a spreadsheet comes with a picture of itself.
    const text = event.type === "paste" ? data?.getData("text/plain") : "", file = data?.files[0];
    if (text ? takesText(event.target) : !file) return;
    event.preventDefault();
    if (!this.element.open) this.notation.value = this.rules.value = "";
    if (text) void this.read(new Blob([(this.text.value = text)]));
    else this.readFile(file);
  }

  /** @param {File | undefined} file */
  readFile(file) {
    if (!file) return;
    this.text.value = "";
    void this.read(file).finally(() => (this.file.value = ""));
  }

  /** @param {Blob} blob */
  async read(blob) {
    const file = blob instanceof File ? blob : undefined, { maxBytes } = this.session;
    const query = new URLSearchParams({ name: file?.name ?? "", notation: this.notation.value, rules: this.rules.value || this.usualRules() });
    if (this.rules.value) query.set("insist", "");
    this.refused = file;
    try {
      if (blob.size > maxBytes) throw new Refusal(`That is more than the ${maxBytes >> 20} MiB that the page takes.`);
      // A folder, or a file that has gone, would otherwise look like a lost server.
      const bytes = await blob.arrayBuffer().catch(() => Promise.reject(new Refusal(`${file?.name} cannot be read as a file.`)));
      this.opened(await call(`read?${query}`, new Blob([bytes])));
      this.element.close();
      this.text.value = this.notation.value = this.rules.value = "";
      this.refused = undefined;
    } catch (error) {
      if (error instanceof Refusal) this.show(error.message);
      else report(error);
    }
  }
}

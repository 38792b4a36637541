// The audit desk's notes: a text box with numbered lines, any of which can be marked.

import { h, kept, put } from "./dom.js";
import { EarlierNotes } from "./earlier-notes.js";
import { t } from "./words.js";

export class Notepad {
  constructor() {
    const draft = kept("notes", "sessionStorage");
    this.gutter = h("div.gutter", { "aria-hidden": "true" });
    this.box = h("textarea", {
      "aria-label": t("Notes", "Notas"),
      placeholder: t("Type or paste the hand here, or drop a file.", "Escribí o pegá la mano acá, o soltá un archivo."),
      spellcheck: "false",
      autocapitalize: "off",
      oninput: () => (draft.set(this.text), this.mark([])),
      onscroll: () => (this.gutter.scrollTop = this.box.scrollTop),
    });
    this.element = h("div.notepad", this.gutter, this.box);
    this.earlier = new EarlierNotes((text) => this.replace(text));
    // The gutter holds an unseen copy of each line, so that its numbers follow the box's wrapping.
    new ResizeObserver(() => this.gutter.style.setProperty("--box", `${this.box.clientWidth}px`)).observe(this.box);
    this.text = draft.get() ?? "";
  }

  get text() {
    return this.box.value;
  }

  set text(text) {
    this.box.value = text;
    this.box.dispatchEvent(new Event("input"));
  }

  /** What the box held can be brought back. */
  replace(text) {
    const before = this.text;
    this.text = text;
    if (before !== this.text) this.earlier.keep(before);
  }

  mark(lines) {
    const number = (line, n) =>
      lines.includes(n + 1) ? h("div.marked", { "data-line": line }, `▸${n + 1}`) : h("div", { "data-line": line }, n + 1);
    put(this.gutter, this.text.split("\n", 5000).map(number));
    this.gutter.scrollTop = this.box.scrollTop;
  }

  select(line) {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    this.box.focus();
    this.box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.box.scrollTop = this.gutter.children[Math.max(0, line - 4)]?.offsetTop ?? 0;
  }
}

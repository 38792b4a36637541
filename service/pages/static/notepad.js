// The audit desk's notes: a text box with numbered lines, any of which can be marked.

import { h, kept, put } from "./dom.js";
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
      wrap: "off",
      oninput: () => (draft.set(this.text), this.mark([])),
      onscroll: () => (this.gutter.scrollTop = this.box.scrollTop),
    });
    this.element = h("div.notepad", this.gutter, this.box);
    this.text = draft.get() ?? "";
  }

  get text() {
    return this.box.value;
  }

  set text(text) {
    this.box.value = text;
    this.box.dispatchEvent(new Event("input"));
  }

  mark(lines) {
    const number = (_, n) => (lines.includes(n + 1) ? h("div.marked", `▸${n + 1}`) : h("div", n + 1));
    put(this.gutter, this.text.split("\n", 5000).map(number));
    this.gutter.scrollTop = this.box.scrollTop;
  }

  select(line) {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    this.box.focus();
    this.box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.box.scrollTop = (line - 4) * parseFloat(getComputedStyle(this.box).lineHeight);
  }
}

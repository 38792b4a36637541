// Notes that something else took the place of. They last as long as the tab.

import { button, h, kept, put } from "./dom.js";
import { dialog } from "./shell.js";
import { t } from "./words.js";

const TITLE = t("Earlier notes", "Notas anteriores");
const PREVIEW = 400; // Characters.

export class EarlierNotes {
  /** @param {(text: string) => void} restore */
  constructor(restore) {
    this.restore = restore;
    this.shelf = kept("earlier-notes", "sessionStorage");
    /** @type {string[]} The newest first. */
    this.texts = this.shelf.get() ?? [];
    this.element = h("span");
    this.draw();
  }

  /** @param {string} text */
  keep(text) {
    if (!text.trim()) return;
    this.texts = [text, ...this.texts.filter((other) => other !== text)];
    this.shelf.set(this.texts);
    this.draw();
  }

  draw() {
    put(this.element, this.texts.length > 0 && button(`${TITLE} (${this.texts.length})`, () => this.offer()));
  }

  offer() {
    /** @param {string} text */
    const entry = (text) => {
      const bringBack = button(t("Bring back", "Recuperar"), () => {
        box.close();
        this.restore(text);
      });
      const preview = text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : text;
      return h("section.panel.stack", h("pre.read-as", preview), h("p", bringBack));
    };
    const box = dialog(TITLE, this.texts.map(entry));
  }
}

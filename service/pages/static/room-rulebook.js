// Loading a room's own rulebook from its file. The service reads it, and says what is wrong with it.

import { api, Refusal } from "./api.js";
import { button, h, put } from "./dom.js";
import { problem } from "./shell.js";
import { bookText, t } from "./words.js";

/**
 * @typedef {object} Room
 * @property {string} name
 * @property {string} base
 * @property {string} text The file, decoded.
 * @property {Record<string, number | boolean | string>} terms Those that it sets.
 * @property {Record<string, string>} typed Its numbers, as a form shows them.
 */

export class RoomPicker {
  /** @type {Room | null} */
  room = null;

  /** @param {(room: Room | null) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.element = h("div.stack.room-rulebook", { "aria-live": "polite" });
    this.draw();
  }

  /** @param {string} [trouble] */
  draw(trouble) {
    const input = h("input", { type: "file", accept: ".toml,.txt", hidden: true });
    input.addEventListener("change", () => this.load(input.files[0]));
    const label = t("Load the room's own rulebook", "Cargar el reglamento de la sala");
    const shown = this.room
      ? [
          h("span", t("Rulebook: ", "Reglamento: "), h("b", bookText(this.room.base, this.room.name))),
          button(t("Remove", "Quitar"), () => this.set(null)),
        ]
      : [button(label, () => input.click()), input];
    put(this.element, h("div.row", shown), trouble && problem(trouble));
  }

  /** @param {File | undefined} file */
  async load(file) {
    if (!file) return;
    try {
      this.set(await api("room-rulebook", { method: "POST", body: file, query: { name: file.name } }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.draw(error.message);
    }
  }

  /** @param {Room | null} room */
  set(room) {
    this.room = room;
    this.draw();
    this.onChange(room);
  }

  /**
   * The request that has a file judged, under the room's rulebook if one is loaded.
   * @param {Blob | string} body
   * @param {Record<string, unknown>} query
   */
  upload(body, query) {
    const rulebook = new Blob([this.room?.text ?? ""]);
    return {
      method: "POST",
      body: new Blob([rulebook, body]),
      query: { ...query, rulebook_bytes: rulebook.size || null },
    };
  }
}

/**
 * Shows a room's terms in the form that opens a table, so that what is sent is what is seen.
 * @param {HTMLFormElement} form
 * @param {Room} room
 */
export function showTerms(form, room) {
  for (const input of form.querySelectorAll("input")) {
    if (input.name === "add_up") input.checked = room.terms.short_all_ins_add_up !== false;
    if (!(input.name in room.typed)) continue;
    input.value = room.typed[input.name] ?? "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

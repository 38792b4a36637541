// Builds the desk's hand by taps. A tap adds to the notes, and the table is always drawn from the notes.

import { api, Refusal } from "./api.js";
import { controls } from "./controls.js";
import { button, h, put } from "./dom.js";
import { absorbDoubleTap } from "./double-tap.js";
import { callFloorButton } from "./floor-call.js";
import { askLineup } from "./lineup.js";
import { Orders } from "./orders.js";
import { drawTable } from "./table.js";
import { bookText, t } from "./words.js";

export const BUILD = t("Build by taps", "Armar con toques");

const PAUSE = 400; // Milliseconds: the end of some typing.

export class DeskTable {
  element = h("section.stack.built", { hidden: true, "aria-label": BUILD });
  stage = h("div");
  trouble = h("div.trouble");
  orders = new Orders((order) => this.send(order), this.trouble);
  /** @type {string[]} The notes before each tap. */
  before = [];
  /** @type {string | null} The notes that the table on show was drawn from. */
  drawn = null;
  asked = 0;
  timer = 0;

  /**
   * @param {import("./notepad.js").Notepad} notepad
   * @param {() => {rulebook: string | null, room_rulebook?: string}} chosen
   * @param {() => void} tapped Called once a tap has changed the notes.
   */
  constructor(notepad, chosen, tapped) {
    this.notepad = notepad;
    this.chosen = chosen;
    this.tapped = tapped;
    const close = button(t("Hide the table", "Ocultar la mesa"), () => {
      this.element.hidden = true;
    });
    const anew = button(t("Another hand", "Otra mano"), () => this.start());
    put(this.element, h("div.strip", h("h2", BUILD), h("div.choices", anew, close)), this.stage);
    notepad.box.addEventListener("input", () => this.typed());
  }

  open() {
    return this.notepad.text.trim() ? this.reveal() : this.start();
  }

  start() {
    askLineup(this.chosen().rulebook ?? "", (notes) => {
      this.notepad.replace(notes);
      this.reveal();
      this.tapped();
    });
  }

  async reveal() {
    this.element.hidden = false;
    await this.refresh();
    this.element.scrollIntoView({ block: "start" });
  }

  typed() {
    if (this.notepad.text === this.drawn) return;
    this.before = [];
    this.drawn = null;
    this.stage.inert = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), PAUSE);
  }

  /** @param {string} [notes] Other notes, to put in the box. */
  async refresh(notes) {
    clearTimeout(this.timer);
    if (this.element.hidden) return;
    try {
      await this.send(undefined, notes);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.draw({ problem: error.message });
    }
  }

  /** @param {import("./orders.js").Order} [order] */
  async send(order, notes = this.notepad.text) {
    const [mine, written] = [++this.asked, this.notepad.text];
    if (order || notes !== written) absorbDoubleTap();
    const answer = await api("desk/table", { json: { notes, order, ...this.chosen() } });
    if (mine !== this.asked || written !== this.notepad.text) return;
    this.drawn = answer.notes;
    if (order) this.before.push(written);
    if (answer.notes !== written) {
      if (order && !answer.notes.startsWith(written.trimEnd())) this.notepad.replace(answer.notes);
      else this.notepad.text = answer.notes;
      this.notepad.box.scrollTop = this.notepad.box.scrollHeight;
      this.tapped();
    }
    this.draw(answer);
  }

  /** @param {{view?: import("./seated.js").View & {terms: {rulebook: string, room?: string}}, problem?: string}} answer */
  draw({ view, problem }) {
    this.orders.movedOn();
    this.stage.inert = false;
    if (!view) {
      put(this.stage, h("p.notice", problem));
      return;
    }
    const back = button(t("Take back", "Deshacer"), () => this.refresh(this.before.pop()), {
      disabled: !this.before.length,
    });
    const panel = h(
      "section.panel.stack.controls",
      h("p", h("span.tag", bookText(view.terms.rulebook, view.terms.room))),
      controls(view, this.orders),
      this.trouble,
      h("div.row.remedies", view.floor && callFloorButton(() => view, this.orders), back),
    );
    const felt = h("div.floor", drawTable(view.scene, view.terms.seats));
    put(this.stage, h("div.stage.live.recorded", felt, h("div.side", panel)));
  }
}

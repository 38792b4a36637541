// A replay: the table, its panels and its controls, all showing one position of a reel.

import { button, field, h, icon, panel, put, select } from "./dom.js";
import { REOPEN_TITLE, drawClock, drawReopen, drawTurn, lineText, source, writtenHand } from "./panels.js";
import { Reel, faceDown } from "./reel.js";
import { drawRemedy } from "./remedy.js";
import { StacksChart } from "./stacks.js";
import { drawTable } from "./table.js";
import { MARKS, Transport, actionFor, showKeys } from "./transport.js";
import { bookText, handText, seatText, t } from "./words.js";

const PACE = { move: 900, deal: 90 }; // Milliseconds on each event, while playing.

export class Viewer {
  /** `moved(version, seat)` hears of each new position. `tools` are added beside the replay's own.
   * An `inset` replay shares its page, so it takes keys only while it has the focus. */
  constructor(data, { moved = () => {}, tools = [], inset = false } = {}) {
    Object.assign(this, { reel: new Reel(data), moved, index: 0, viewer: data.seat ?? null, timer: null });
    this.transport = new Transport(
      this.reel,
      (action) => this.act(action),
      (index) => this.go(index),
    );
    this.chart = this.reel.hands.length > 1 ? new StacksChart(this.reel, (place) => this.openHand(place)) : null;
    this.parts = {
      clock: h("div"),
      table: h("div"),
      turn: h("div"),
      reopen: h("div"),
      hand: h("ol.written"),
      marks: h("div.stack"),
    };
    this.parts.call = h("p.call", { "aria-live": "polite" });
    this.element = this.layOut(tools, inset);
    this.listener = (event) => {
      const action = (!inset || this.element.contains(event.target)) && actionFor(event);
      if (!action) return;
      event.preventDefault();
      this.act(action);
    };
    addEventListener("keydown", this.listener);
  }

  close() {
    this.pause();
    removeEventListener("keydown", this.listener);
  }

  layOut(tools, inset) {
    const { reel, parts } = this;
    const seats = Array.from({ length: reel.terms.seats }, (_, n) => [n + 1, seatText(n + 1)]);
    const views = reel.seat ? [seats[reel.seat - 1]] : [["", t("All known cards", "Todas las cartas")], ...seats];
    this.seatChoice = select(views, this.viewer ?? "", {
      onchange: (event) => this.seeFrom(Number(event.target.value)),
    });
    this.handChoice = select(
      reel.hands.map((hand, n) => [n, hand.number]),
      0,
      { onchange: (event) => this.openHand(Number(event.target.value)) },
    );
    const terms = h(
      "p.terms",
      h("span.tag", { title: reel.terms.source }, bookText(reel.terms.rulebook, reel.terms.room)),
      t(" Blinds ", " Ciegas "),
      reel.terms.blinds,
    );
    const choices = [
      this.chart && field(t("Hand", "Mano"), this.handChoice),
      field(t("View", "Vista"), this.seatChoice),
    ];
    const reopen = panel(REOPEN_TITLE, parts.reopen);
    return h(
      "div.viewer",
      { tabindex: -1 },
      h(
        "div.strip",
        terms,
        parts.clock,
        h("div.choices", choices, tools, button(t("Keys", "Teclas"), showKeys, { class: "wide-only" })),
      ),
      h(
        "div.stage",
        h("div.floor", parts.table, parts.call, this.transport.element),
        h(
          "div.side",
          parts.marks,
          h("section.panel.turn", { "aria-label": t("The turn", "El turno") }, parts.turn),
          reopen,
          h("section.panel.hand", h("h2", t("The hand, written out", "La mano, por escrito")), parts.hand),
        ),
      ),
      !inset &&
        h(
          "div.below",
          this.chart && panel(t("Stacks over the session", "Las fichas a lo largo de la sesión"), this.chart.element),
          this.moments(),
        ),
    );
  }

  moments() {
    const { reel } = this;
    const moment = (mark) => {
      const index = reel.indexOfMark(mark);
      const label = [
        icon(mark.kind),
        h(
          "span",
          h("b", `${handText(reel.scenes[index].hand)} · ${MARKS[mark.kind]}. `),
          mark.remedy ? [mark.remedy.text, h("small.source", mark.text)] : mark.text,
        ),
      ];
      return h(
        "li",
        button(label, () => this.reveal(index)),
      );
    };
    const order = Object.keys(MARKS);
    const gravestFirst = reel.marks.toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
    const none = h(
      "p.muted",
      t("No all-ins, dead buttons, findings or disputes.", "No hay all-in, botones muertos, infracciones ni disputas."),
    );
    return panel(
      t("Marked moments", "Momentos marcados"),
      reel.marks.length ? h("ul.moments", gravestFirst.map(moment)) : none,
    );
  }

  act(action) {
    const { reel, index } = this;
    const marked = reel.marks.map((mark) => reel.indexOfMark(mark));
    const targets = {
      start: 0,
      end: reel.last,
      back: index - 1,
      next: index + 1,
      backStreet: reel.stop(reel.streetStops, index, -1),
      nextStreet: reel.stop(reel.streetStops, index, 1),
      backHand: reel.stop(reel.handStops, index, -1),
      nextHand: reel.stop(reel.handStops, index, 1),
      mark: marked.find((each) => each > index) ?? marked[0] ?? index,
    };
    if (action in targets) this.go(targets[action]);
    else if (action === "help") showKeys();
    else if (action === "flip") this.seeFrom(((this.viewer ?? 0) + 1) % (reel.terms.seats + 1));
    else if (this.timer) this.go(index);
    else this.play(index === reel.last ? 0 : index + 1);
  }

  play(index) {
    this.index = index;
    const pace = this.reel.scenes[index + 1]?.line.owner ? PACE.deal : PACE.move;
    this.timer = index < this.reel.last ? setTimeout(() => this.play(index + 1), pace) : null;
    this.draw();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  go(index) {
    this.pause();
    this.index = Math.min(this.reel.last, Math.max(0, index));
    this.draw();
  }

  goToVersion(version) {
    this.go(this.reel.indexOf(version));
  }

  get version() {
    return this.reel.first + this.index;
  }

  reveal(index) {
    this.go(index);
    this.element.scrollIntoView({ block: "start" });
  }

  openHand(place) {
    this.reveal(this.reel.handStops[place]);
  }

  seeFrom(seat) {
    this.viewer = this.reel.seat ?? (seat >= 1 && seat <= this.reel.terms.seats ? seat : null);
    this.seatChoice.value = this.viewer ?? "";
    this.draw();
  }

  draw() {
    const { reel, parts, index, viewer, version } = this;
    const scene = reel.scene(index, viewer);
    const notice = (mark) =>
      h(
        `div.notice.${mark.kind}`,
        h("b", icon(mark.kind), MARKS[mark.kind]),
        drawRemedy(mark.remedy),
        h("p", mark.text),
        mark.source && source(mark),
      );
    const notices = reel.marks.filter(
      (mark) => [mark.version, mark.moment].includes(version) && !["all_in", "incident"].includes(mark.kind),
    );
    put(parts.clock, !reel.terms.untimed && drawClock(scene, reel.terms.limit));
    put(parts.table, drawTable(scene, reel.terms.seats, viewer));
    put(parts.call, h("span", lineText(reel.line(index, viewer))));
    put(parts.turn, drawTurn(scene, notices));
    put(parts.reopen, drawReopen(scene));
    put(parts.marks, notices.map(notice));
    this.drawHand(reel.handAt(index), version);
    this.transport.show(index, this.timer !== null);
    this.element.dataset.version = version;
    this.moved(version, viewer);
  }

  drawHand(place, version) {
    const { reel, viewer } = this;
    const list = this.parts.hand;
    const lines = reel.lines(place, viewer).map((line) => (viewer && line.version > version ? faceDown(line) : line));
    const written = `${place}/${viewer}/${lines.filter((line) => line.unseen).length}`;
    if (this.written !== written) {
      this.written = written;
      const focused = list.contains(document.activeElement);
      const marks = (line) => reel.marks.filter((mark) => mark.version === line.version).map((mark) => icon(mark.kind));
      const entry = (line) =>
        button([lineText(line), marks(line)], () => this.goToVersion(line.version), { tabindex: -1 });
      put(list, writtenHand(lines, entry));
      if (focused) this.element.focus({ preventScroll: true });
      this.handChoice.value = Math.max(0, place);
      this.chart?.show(place);
    }
    const current = [...list.children].findLast((item) => item.dataset.version <= version);
    for (const item of list.children) {
      item.classList.toggle("to-come", item.dataset.version > version);
      item.ariaCurrent = item === current ? "step" : null;
      item.querySelector("button").tabIndex = item === (current ?? list.firstChild) ? 0 : -1; // One stop for Tab; the arrows do the rest.
    }
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
}

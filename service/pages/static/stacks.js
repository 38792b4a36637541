// The chart of stacks over a session. A click opens the hand under it.

import { button, h, put, svg } from "./dom.js";
import { handText, numberText, t } from "./words.js";

const COLOURS = ["#1b6b53", "#b5501a", "#2b5cab", "#8a3b8f", "#7a6a12"];
const DASHES = ["", "7 3", "2 3", "10 3 2 3"]; // With the colours, twenty lines that differ; the legend picks one out.
const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [220, 52, 12, 10, 26];

/** Round steps that cover the range in about four. */
export function ticks(low, high) {
  const rough = (high - low || 1) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((times) => times * unit >= rough);
  const from = Math.floor(low / step);
  return Array.from({ length: Math.max(1, Math.ceil(high / step) - from) + 1 }, (_, n) => (from + n) * step);
}

const stroke = (n) => ({ stroke: COLOURS[n % COLOURS.length], "stroke-dasharray": DASHES[n % DASHES.length] });

export class StacksChart {
  constructor(reel, openHand) {
    Object.assign(this, { hands: reel.hands, scale: reel.terms.scale, openHand, place: 0, picked: null });
    this.stacks = reel.hands.map((hand) => [new Map(hand.before), new Map(hand.after ?? hand.before)]);
    this.players = [...new Set(this.stacks.flatMap(([before]) => [...before.keys()]))];
    this.plot = h("div.plot");
    this.keys = this.players.map((player, n) => this.key(player, n));
    this.element = h("div", this.plot, h("div.legend", this.keys));
    new ResizeObserver(() => this.plot.clientWidth !== this.width && this.draw()).observe(this.plot);
  }

  key(player, n) {
    const sample = svg(
      "svg",
      { width: 26, height: 8, "aria-hidden": "true" },
      svg("path", { d: "M0 4h26", "stroke-width": 2.5, ...stroke(n) }),
    );
    const pick = () => {
      this.picked = this.picked === player ? null : player;
      this.keys.forEach((key, other) => key.setAttribute("aria-pressed", this.players[other] === this.picked));
      this.draw();
    };
    return button([sample, h("bdi", { title: player }, player), h("b")], pick, { "aria-pressed": "false" });
  }

  amount(chips) {
    return numberText(chips / 10 ** this.scale, this.scale);
  }

  x(place) {
    return LEFT + (place * (this.width - LEFT - RIGHT)) / this.hands.length;
  }

  path(player, y) {
    const segment = ([before, after], n) => {
      if (!before.has(player)) return "";
      const joined = this.stacks[n - 1]?.[0].has(player);
      return `${joined ? "L" : "M"}${this.x(n)} ${y(before.get(player))}L${this.x(n + 1)} ${y(after.get(player) ?? 0)}`;
    };
    return this.stacks.map(segment).join("");
  }

  draw() {
    this.width = this.plot.clientWidth;
    if (!this.width) return;
    const levels = ticks(
      0,
      this.stacks.reduce((most, [before, after]) => Math.max(most, ...before.values(), ...after.values()), 4),
    );
    const y = (chips) => HEIGHT - BOTTOM - (chips / levels.at(-1)) * (HEIGHT - TOP - BOTTOM);
    const every = Math.ceil(this.hands.length / (this.width / 70));
    const band = (n) => ({ x: this.x(n), y: TOP, width: this.x(1) - LEFT, height: HEIGHT - TOP - BOTTOM });
    this.bands = this.hands.map((hand, n) =>
      svg(
        "rect",
        { class: "band", ...band(n), "data-hand": hand.number, onclick: () => this.openHand(n) },
        svg("title", {}, handText(hand.number)),
      ),
    );
    const emphasis = (player) => (this.picked === null ? "" : this.picked === player ? "picked" : "faint");
    const chart = svg(
      "svg",
      {
        width: this.width,
        height: HEIGHT,
        role: "img",
        "aria-label": t("Each player's stack, hand by hand", "Las fichas de cada jugador, mano a mano"),
      },
      this.bands,
      levels.map((level) => [
        svg("path", { class: "rule", d: `M${LEFT} ${y(level)}H${this.width - RIGHT}` }),
        svg("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, this.amount(level)),
      ]),
      this.hands.map(
        (hand, n) =>
          n % every === 0 &&
          svg(
            "text",
            { x: this.x(n + 0.5), y: HEIGHT - 8, "text-anchor": "middle" },
            n ? hand.number : handText(hand.number),
          ),
      ),
      this.players.map((player, n) =>
        svg("path", { class: `series ${emphasis(player)}`, d: this.path(player, y), ...stroke(n) }),
      ),
    );
    put(this.plot, chart);
    this.show(this.place);
  }

  /** The legend gives the stacks at this hand's start. */
  show(place) {
    this.place = place;
    this.bands?.forEach((band, n) => band.classList.toggle("current", n === place));
    this.players.forEach((player, n) => {
      const chips = this.stacks[Math.max(0, place)][0].get(player);
      put(this.keys[n].lastChild, chips === undefined ? "–" : this.amount(chips));
    });
  }
}

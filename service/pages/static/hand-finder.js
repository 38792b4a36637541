// Finds one hand among all those of a file, by its number, a player or its verdict.

import { field, h, put } from "./dom.js";
import { handText, numberText, t } from "./words.js";

/** @typedef {{hand: string | null, label: string | null, players: string[], tone: string, said: string}} Listed */

const MOST_OFFERED = 300;
const TONES = {
  violation: t("Violation", "Infracción"),
  unreadable: t("Unreadable", "Ilegible"),
  unsupported: t("Unsupported", "No admitida"),
  incomplete: t("Incomplete", "Incompleta"),
  unchecked: t("Winner or payout not checked", "Ganador o pago sin comprobar"),
  clean: t("Clean", "Sin infracciones"),
};

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Listed} hand */
const title = ({ hand, label }) => handText(hand ?? "?") + (label && label !== hand ? ` (#${label})` : "");

export class HandFinder {
  /** @type {(Listed & {place: number, words: string})[]} */
  hands = [];
  place = 0;
  element = h("div.finder");
  count = h("small");
  search = h("input", { type: "search", oninput: () => this.offer() });
  verdict = h("select", { onchange: () => this.offer() });
  choice = h("select");

  /** @param {(place: number) => void} open */
  constructor(open) {
    this.choice.addEventListener("change", () => {
      this.place = Number(this.choice.value);
      open(this.place);
    });
  }

  /** @param {Listed[]} hands @param {number} [place] That of the hand on show. */
  list(hands, place = 0) {
    this.place = place;
    this.hands = hands.map((each, n) => ({
      ...each,
      place: n,
      words: plain([`#${each.hand} #${each.label ?? ""}`, ...each.players].join(" ")),
    }));
    const counted = Object.entries(TONES).flatMap(([tone, name]) => {
      const count = hands.filter((each) => each.tone === tone).length;
      return count ? [h("option", { value: tone }, `${name} (${numberText(count)})`)] : [];
    });
    put(this.verdict, h("option", { value: "" }, t("Any", "Todos")), counted);
    this.search.value = "";
    this.offer();
    put(
      this.element,
      hands.length > 1 && [
        field(t("Number or player", "Número o jugador"), this.search),
        field(t("Verdict", "Dictamen"), this.verdict),
        h("div", field(t("Hand", "Mano"), this.choice), this.count),
      ],
    );
  }

  offer() {
    const [wanted, tone] = [plain(this.search.value).split(/\s+/), this.verdict.value];
    const found = this.hands.filter(
      (each) => (!tone || each.tone === tone) && wanted.every((word) => each.words.includes(word)),
    );
    const offered = found.filter((each, n) => n < MOST_OFFERED || each.place === this.place);
    const prompt = found.length ? t("Choose one", "Elegí una") : t("None matches", "Ninguna coincide");
    put(
      this.choice,
      !offered.some((each) => each.place === this.place) && h("option", { selected: true, disabled: true }, prompt),
      offered.map((each) =>
        h("option", { value: each.place, selected: each.place === this.place }, `${title(each)}: ${each.said}`),
      ),
    );
    const [some, all] = [numberText(found.length), numberText(this.hands.length)];
    const narrow = t(". Search to reach those that are not listed.", ". Buscá para llegar a las que no se listan.");
    put(this.count, t(`${some} of ${all}`, `${some} de ${all}`), found.length > offered.length && narrow);
  }
}

// A deck to tap, for entering the cards seen at a real table. They can be typed too.

import { RANKS, SUITS, card, cardName } from "./cards.js";
import { button, field, h } from "./dom.js";
import { t } from "./words.js";

const WRITTEN = /([2-9TJQKA]|10)([shdc♠♥♦♣])\uFE0F?/gi;
const LETTERS = { "♠": "s", "♥": "h", "♦": "d", "♣": "c" };

export const cardsIn = (text) =>
  [...text.matchAll(WRITTEN)].map(
    ([, rank, suit]) => rank.replace("10", "T").toUpperCase() + (LETTERS[suit] ?? suit.toLowerCase()),
  );

// Or "as de corazones" would be taken for As, the ace of spades.
const onlyCards = (text) => !/[\p{L}\p{N}]/u.test(text.replace(WRITTEN, "").replace(/\b(y|and)\b/gi, ""));

/** Returns the element, whose `cards()` are those chosen. `out` are the cards known to have left the deck. */
export function picker(count, out) {
  const asked = count === 1 ? t("1 card", "1 carta") : t(`${count} cards`, `${count} cartas`);
  const example = ["As", "Td", "7c"].slice(0, count).join(" ");
  const typed = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    placeholder: t(`Tap ${asked}, or type ${example}`, `Tocá ${asked}, o escribí ${example}`),
    oninput: () => show(),
  });
  const chosen = () => cardsIn(typed.value);
  const toggle = (code) => {
    const cards = chosen().includes(code)
      ? chosen().filter((each) => each !== code)
      : [...chosen(), code].slice(-count);
    typed.value = cards.join(" ");
    show();
  };
  const codes = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));
  // Typing is the keyboard's way in, so the 52 buttons stay out of the Tab order.
  const keys = codes.map((code) =>
    button(card(code), () => toggle(code), {
      "aria-label": cardName(code),
      disabled: out.includes(code),
      tabindex: -1,
    }),
  );
  function show() {
    keys.forEach((key, n) => key.setAttribute("aria-pressed", chosen().includes(codes[n])));
    const complete = !typed.value || (chosen().length === count && onlyCards(typed.value));
    typed.setCustomValidity(
      complete ? "" : t(`Enter ${asked}, such as ${example}.`, `Ingresá ${asked}, como ${example}.`),
    );
  }
  show();
  const hint = t(
    `Tap them, or type ${example}.`,
    `Tocalas, o escribí ${example} (s picas, h corazones, d diamantes, c tréboles).`,
  );
  return Object.assign(h("div.stack", h("div.deck", keys), field(t("Cards", "Cartas"), typed, hint)), {
    cards: chosen,
  });
}

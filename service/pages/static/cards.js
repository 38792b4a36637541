// Playing cards. Each suit has its own shape as well as its own colour.

import { h, svg } from "./dom.js";
import { t } from "./words.js";

export const RANKS = [..."AKQJT98765432"];
export const SUITS = {
  s: [
    t("spades", "picas"),
    "M12 2C9 7 3 9.5 3 14a4.3 4.3 0 0 0 7.8 2.4L9.5 22h5l-1.3-5.6A4.3 4.3 0 0 0 21 14c0-4.5-6-7-9-12z",
  ],
  h: [t("hearts", "corazones"), "M12 22C9 17 2 13.5 2 8.2a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 5.3-7 8.8-10 13.8z"],
  d: [t("diamonds", "diamantes"), "M12 1.5 20.5 12 12 22.5 3.5 12z"],
  c: [
    t("clubs", "tréboles"),
    "M12 2a4.5 4.5 0 0 0-3.5 7.4 4.6 4.6 0 1 0 2.4 7L9.5 22h5l-1.4-5.6a4.6 4.6 0 1 0 2.4-7A4.5 4.5 0 0 0 12 2z",
  ],
};
export const UNKNOWN = "??";

const FACES = { A: t("ace", "as"), K: t("king", "rey"), Q: t("queen", "dama"), J: t("jack", "jota"), T: "10" };

export const cardName = ([rank, suit]) => `${FACES[rank] ?? rank} ${t("of", "de")} ${SUITS[suit][0]}`;

export function card(code) {
  if (code === UNKNOWN)
    return h("span.card.down", { role: "img", "aria-label": t("face-down card", "carta boca abajo") });
  const [rank, suit] = code;
  const shape = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: SUITS[suit][1] }));
  return h(
    `span.card.suit-${suit}`,
    { role: "img", "aria-label": cardName(code), "data-card": code },
    rank === "T" ? "10" : rank,
    shape,
  );
}

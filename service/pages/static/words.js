// The page's language, and how it writes times and lists. Rulings and amounts come already written, from Python.

import { kept, place } from "./dom.js";

export const offline = "offline" in document.documentElement.dataset;

const choice = kept("lang");
const preferred = offline ? document.documentElement.lang : navigator.language.slice(0, 2);

export const lang = [place.get("lang"), choice.get(), preferred, "en"].find((each) => each === "es" || each === "en");
export const locale = lang === "es" ? "es-AR" : "en-GB";

export const t = (en, es) => (lang === "es" ? es : en);

export function switchLanguage() {
  choice.set(t("es", "en"));
  place.set({ lang: t("es", "en") });
  location.reload();
}

export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const two = (number) => `${Math.floor(number) % 60}`.padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

export const listed = (items) => new Intl.ListFormat(locale).format(items.map(String));

export const numberText = (value, decimals = 0) =>
  value.toLocaleString(locale, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const seatText = (seat) => t(`Seat ${seat}`, `Asiento ${seat}`);

export const handText = (number) => t(`Hand ${number}`, `Mano ${number}`);

const baseText = (name) => (name === "standard" ? t("Standard", "Estándar") : name.toUpperCase());

export const bookText = (name, room) => (room ? `${room} (${baseText(name)})` : baseText(name));

// Shows a new sign-in link, the one time that it can be seen.

import { button, h } from "./dom.js";
import { copyLink, dialog } from "./shell.js";
import { t } from "./words.js";

const ONLY_HERE = t(
  "This link works only on this computer. For a tablet or a phone, open Tallador by its address on the room's network, and make the link there.",
  "Este enlace sirve solo en esta computadora. Para una tablet o un teléfono, abrí Tallador con su dirección en la red de la sala, y creá el enlace desde ahí.",
);

/** @param {string} link As the service gives it. */
const addressOf = (link) => new URL(`.${link}`, location.href).href;

/**
 * The link, a button that copies it, and `more` buttons.
 * @param {string} link
 * @param {...HTMLElement} more
 */
export function linkToCopy(link, ...more) {
  const address = addressOf(link);
  return [
    h("input", { value: address, readonly: true, "aria-label": t("Link", "Enlace") }),
    h(
      "div.row",
      button(t("Copy", "Copiar"), () => copyLink(address), { class: "primary" }),
      more,
    ),
  ];
}

/** @param {string} title @param {string} link @param {string} about @param {...HTMLElement} more */
function show(title, link, about, ...more) {
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  dialog(title, h("p", about), linkToCopy(link, ...more), local && h("p.muted", ONLY_HERE));
}

/** One browser may hold several seats, each in its tab. @param {string} title @param {string} link */
export function showTableLink(title, link) {
  const about = t(
    "It opens once, for whoever opens it first, and shows only what they may see.",
    "Se abre una sola vez, para quien lo abra primero, y muestra solo lo que esa persona puede ver.",
  );
  const there = { href: addressOf(link), target: "_blank", rel: "noopener" };
  show(title, link, about, h("a.button", there, t("Open in a new tab", "Abrir en otra pestaña")));
}

/**
 * A browser remembers one member of staff, so this one is not offered to be opened here.
 * @param {string} title
 * @param {string} link
 */
export function showStaffLink(title, link) {
  const about = t(
    "Send it now: it is not shown again. It opens once, and that browser then stays signed in. Do not try it yourself.",
    "Mandáselo ahora: no se vuelve a mostrar. Se abre una sola vez, y ese navegador queda con el acceso. No lo pruebes vos.",
  );
  show(title, link, about);
}

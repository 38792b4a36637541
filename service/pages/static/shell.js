// What every page has: the bar at the top, dialogs, and short messages.

import { button, h, put } from "./dom.js";
import { lang, offline, switchLanguage, t } from "./words.js";

const PAGES = [
  ["./", t("Sessions", "Sesiones"), ["manager", "dealer", "auditor", "spectator"]],
  ["console", t("Console", "Consola"), ["manager", "dealer"]],
  ["desk", t("Audit desk", "Auditoría"), ["manager", "dealer", "auditor"]],
  ["inspection", t("Inspection", "Inspección"), ["manager", "auditor"]],
  ["leads", t("Leads", "Indicios"), ["manager", "auditor"]],
  ["studies", t("Studies", "Estudios"), ["manager", "auditor"]],
  ["seals", t("Seals", "Sellos"), ["manager", "auditor"]],
  ["staff", t("Staff", "Personal"), ["manager", "auditor"]],
  ["practice", t("Practice", "Práctica"), null],
];

// Who may open a page, where the bar does not say. The console has a view for every role.
const READERS = { console: false, hands: ["manager", "dealer", "auditor"] };

export const readersOf = (page) => READERS[page] ?? PAGES.find(([href]) => href === page)?.[2];

const toast = h("div.toast", { role: "status" });
let toastTimer;

/** Returns the page's main element. With a role, the bar offers only the pages open to it. */
export function shell(title, current, role, extra) {
  document.documentElement.lang = t("en", "es-AR");
  document.title = `${title} · Tallador`;
  const offered = PAGES.filter(([, , roles]) => !role || !roles || roles.includes(role));
  if (role === "seat") offered.unshift(["console", t("My table", "Mi mesa")]);
  const links = offered.map(([href, label]) => h("a", { href, "aria-current": href === current && "page" }, label));
  const language = button(t("Español", "English"), switchLanguage, { lang: lang === "es" ? "en" : "es" });
  const main = h("main");
  const bar = h(
    "header.bar",
    h("span.brand", "Tallador"),
    !offline && h("nav", links),
    h("div.tools", extra, language),
  );
  put(document.body, bar, main, toast);
  return main;
}

export function tell(text) {
  put(toast, h("p", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => put(toast), 4000);
}

export function dialog(title, ...children) {
  const close = button(t("Close", "Cerrar"), () => box.close());
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    h("h2", title),
    children,
    h("p.closing", close),
  );
  document.body.append(box);
  box.showModal();
  return box;
}

export const problem = (text) => h("p.problem", { role: "alert" }, text);

/** Over plain HTTP a browser lends no clipboard, so the link is shown to be copied by hand. */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    tell(t("The link is copied.", "Se copió el enlace."));
  } catch {
    const input = h("input", { value: link, readonly: true, "aria-label": t("Link", "Enlace") });
    dialog(t("Copy this link", "Copiá este enlace"), input);
    input.select();
  }
}

/** The data that an offline file carries. */
export async function carried() {
  const bytes = Uint8Array.from(atob(document.getElementById(`data-${lang}`).textContent), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

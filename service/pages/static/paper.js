// Shows a report that Python wrote. It goes in a frame that may run no script.

import { button, h } from "./dom.js";
import { dialog } from "./shell.js";
import { t } from "./words.js";

/** In a frame, a link to a part of the report would load the page around it instead. */
function stayInside(event) {
  const part = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!part) return;
  event.preventDefault();
  event.view.location.hash = part;
}

export const frameOf = (title, html) =>
  h("iframe", {
    title,
    sandbox: "allow-same-origin allow-modals allow-top-navigation-by-user-activation",
    srcdoc: html,
    onload: ({ target }) => target.contentDocument.addEventListener("click", stayInside),
  });

export function save(name, blob) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const saveButton = (name, html) =>
  button(t("Save as a file", "Guardar como archivo"), () => save(name, new Blob([html], { type: "text/html" })));

export function showReport(
  html,
  title = t("Audit report", "Informe de auditoría"),
  name = t("report.html", "informe.html"),
) {
  const frame = frameOf(title, html);
  const print = button(t("Print", "Imprimir"), () => frame.contentWindow.print(), { class: "primary" });
  dialog(title, h("div.row", print, saveButton(name, html)), frame).classList.add("sheet");
}

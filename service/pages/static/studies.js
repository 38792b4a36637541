// Studies: start one, watch it run, and read the report that Python writes of it.

import { Refusal, api, request, signedIn } from "./api.js";
import { button, grid, h, panel, place, put } from "./dom.js";
import { frameOf, save } from "./paper.js";
import { problem } from "./shell.js";
import { StudyForm } from "./study-form.js";
import { locale, numberText, t } from "./words.js";

const TITLE = t("Studies", "Estudios");
const POLL = 1000;
const STATUSES = {
  queued: t("Waiting", "En espera"),
  running: t("Running", "En curso"),
  done: t("Done", "Terminado"),
  cancelled: t("Cancelled", "Cancelado"),
  failed: t("Failed", "Falló"),
};

const listing = h("div");
const report = h("div.stack");
let timer, listed, reported;

const going = (study) => study.status === "queued" || study.status === "running";
const path = (study, rest) => `batches/${encodeURIComponent(study)}${rest}`;

const stopped = (study) => study.status === "cancelled" || study.status === "failed";

async function choose(id) {
  place.set({ study: id });
  await watch();
  report.scrollIntoView({ block: "start" });
}

async function resume(id) {
  await api(path(id, "/resume"), { method: "POST" });
  await choose(id);
}

function actionOf(study) {
  const { id } = study;
  if (going(study))
    return button(t("Cancel", "Cancelar"), () => api(path(id, "/cancel"), { method: "POST" }).then(watch, trouble));
  if (stopped(study)) return button(t("Resume", "Retomar"), () => resume(id).catch(trouble));
  return button(t("Read", "Leer"), () => choose(id));
}

function stateOf(study) {
  const { status, done, total, error } = study;
  const [some, all] = [numberText(done), numberText(total)];
  return [
    STATUSES[status],
    h("small.id", t(`${some} of ${all} sessions in all`, `${some} de ${all} sesiones en total`)),
    error && h("small.id", error),
    going(study) && h("progress", { max: total, value: done, "aria-label": t("Progress", "Avance") }),
  ];
}

function row(study) {
  const date = new Date(study.asked_at).toLocaleString(locale, { dateStyle: "short", timeStyle: "short", hour12: false });
  const about = [h("bdi", study.title || t("Study", "Estudio")), h("small.id", date), h("small.id", study.terms)];
  return [about, [h("div", stateOf(study)), actionOf(study)]];
}

async function show(study) {
  const shown = study && `${study.id} ${study.status} ${study.done}`;
  if (shown === reported) return;
  reported = shown;
  if (study?.status !== "done")
    return put(report, study && panel(study.title || t("Study", "Estudio"), h("div", stateOf(study))));
  put(report);
  const written = async (query) => (await request(path(study.id, "/report"), { query })).text();
  const html = await written();
  if (shown !== reported) return;
  const frame = frameOf(t("The study's report", "Informe del estudio"), html);
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    for (const link of page.links) link.target = "_top";
    new ResizeObserver(() => (frame.height = page.body.scrollHeight + 4)).observe(page.body);
  });
  const keep = async () =>
    save(t("study.html", "estudio.html"), new Blob([await written({ links: false })], { type: "text/html" }));
  put(
    report,
    h(
      "div.strip",
      h("h2", t("Results", "Resultados")),
      h(
        "div.choices",
        button(t("Save as a file", "Guardar como archivo"), () => keep().catch(trouble)),
      ),
    ),
    frame,
  );
}

function trouble(error) {
  if (!(error instanceof Refusal)) throw error;
  listed = reported = null;
  put(listing, problem(error.message));
}

async function watch() {
  let again = true;
  try {
    const { batches } = await api("batches");
    const headings = [t("Study", "Estudio"), t("State", "Estado")];
    again = batches.some(going);
    if (listed !== JSON.stringify(batches)) {
      const focused = [...listing.querySelectorAll("button")].indexOf(document.activeElement);
      put(
        listing,
        batches.length
          ? grid(
              TITLE,
              headings,
              batches.map((study) => row(study)),
            )
          : h("p.muted", t("None yet.", "Todavía no hay ninguno.")),
      );
      listing.querySelectorAll("button")[focused]?.focus();
      listed = JSON.stringify(batches);
    }
    await show(batches.find((study) => study.id === place.get("study")));
  } catch (error) {
    trouble(error);
    again = error.status === 0 || error.status >= 429;
  }
  clearTimeout(timer);
  if (again) timer = setTimeout(watch, POLL);
}

await signedIn(TITLE, "studies", (main) => {
  const starter = new StudyForm((study) => (stopped(study) ? resume : choose)(study.id));
  addEventListener("hashchange", watch);
  put(
    main,
    h("h1", TITLE),
    h(
      "div.columns",
      panel(t("A new study", "Un estudio nuevo"), starter.element),
      panel(t("Studies so far", "Estudios hechos"), listing),
    ),
    report,
  );
  return watch();
});

// Studies: start one, watch it run, and read the report that Python writes of it.

import { numberField } from "./amounts.js";
import { Refusal, api, request, signedIn } from "./api.js";
import { button, field, grid, h, panel, place, put, select } from "./dom.js";
import { form } from "./forms.js";
import { frameOf, saveButton } from "./paper.js";
import { problem } from "./shell.js";
import { numberText, t } from "./words.js";

const TITLE = t("Studies", "Estudios");
const POLL = 1000;
const STATUSES = {
  queued: t("Waiting", "En espera"),
  running: t("Running", "En curso"),
  done: t("Done", "Terminado"),
  cancelled: t("Cancelled", "Cancelado"),
  failed: t("Failed", "Falló"),
};
const QUESTIONS = [
  [
    t(
      "What does the house take: CABA's rake or PBA's seat fee?",
      "¿Cuánto recauda la casa: la comisión de CABA o el asiento de PBA?",
    ),
    ["caba", "pba"],
    { show: ["house_take", "house_take_per_hour"] },
  ],
  [
    t("How often does a table break before its time?", "¿Cada cuánto se desarma una mesa antes de tiempo?"),
    ["caba", "pba"],
    { show: ["broke_early", "minutes"] },
  ],
  [
    t("How often would the two rulebooks rule differently?", "¿Cada cuánto resolverían distinto los dos reglamentos?"),
    ["caba", "pba"],
    { show: ["hands_that_differ", "other_minimum_raise", "other_right_to_raise", "other_button_or_blinds"] },
  ],
  [t("What is a night like under CABA?", "¿Cómo es una noche con el reglamento de CABA?"), ["caba"], {}],
  [t("What is a night like under PBA?", "¿Cómo es una noche con el reglamento de PBA?"), ["pba"], {}],
];

const listing = h("div");
const report = h("div.stack");
let timer, listed, reported;

const going = (study) => study.status === "queued" || study.status === "running";
const path = (study, rest) => `batches/${encodeURIComponent(study)}${rest}`;

async function start(values, written) {
  const [title, books, more] = QUESTIONS[values.question];
  const { sessions, seed, players, small_blind, big_blind, stack } = values;
  const charges = {
    caba: { rake_basis_points: values.rake },
    pba: { seat_fee: values.seat_fee },
  };
  const names = {
    caba: t(`CABA, ${written.rake} rake`, `CABA, comisión de ${written.rake}`),
    pba: t(`PBA, seat fee of ${written.seat_fee}`, `PBA, asiento de ${written.seat_fee}`),
  };
  const compare = books.map((rulebook) => ({ name: names[rulebook], rulebook, ...charges[rulebook] }));
  const study = {
    title,
    sessions,
    seed,
    terms: { small_blind, big_blind },
    settings: { players, stack },
    compare,
    ...more,
  };
  place.set({ study: (await api("batches", { json: study })).id });
  await watch();
}

function starter() {
  const number = (label, name, value, more) => numberField(label, name, value, { required: true, ...more });
  const questions = select(
    QUESTIONS.map(([question], n) => [n, question]),
    0,
    { name: "question" },
  );
  return form(
    t("Start the study", "Empezar el estudio"),
    start,
    field(t("Question", "Pregunta"), questions),
    h(
      "div.fields",
      number(t("Sessions", "Sesiones"), "sessions", 200),
      number(t("Players", "Jugadores"), "players", 9),
      number(t("Small blind", "Ciega chica"), "small_blind", 1),
      number(t("Big blind", "Ciega grande"), "big_blind", 2),
      number(t("Usual buy-in", "Compra habitual"), "stack", 200),
      number(t("CABA rake, %", "Comisión CABA, %"), "rake", 500, { percent: true }),
      number(t("PBA seat fee", "Asiento PBA"), "seat_fee", 20),
      number(t("Seed", "Semilla"), "seed", 1),
    ),
  );
}

function row(study) {
  const { id, title, status, done, total, error } = study;
  const cancel = () => api(path(id, "/cancel"), { method: "POST" }).then(watch, trouble);
  const read = () => (place.set({ study: id }), show(id).then(() => report.scrollIntoView(), trouble));
  const bar = going(study) && h("progress", { max: total, value: done, "aria-label": t("Progress", "Avance") });
  const action = going(study)
    ? button(t("Cancel", "Cancelar"), cancel)
    : status === "done" && button(t("Read", "Leer"), read);
  return [
    h("bdi", title || id),
    [STATUSES[status], h("small.id", error ?? `${numberText(done)} / ${numberText(total)}`), bar],
    action,
  ];
}

async function show(id) {
  reported = id;
  const html = await (await request(path(id, "/report"))).text();
  const frame = frameOf(t("The study's report", "Informe del estudio"), html);
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    for (const link of page.links) link.target = "_top";
    new ResizeObserver(() => (frame.height = page.body.scrollHeight + 4)).observe(page.body);
  });
  put(
    report,
    h(
      "div.strip",
      h("h2", t("Results", "Resultados")),
      h("div.choices", saveButton(t("study.html", "estudio.html"), html)),
    ),
    frame,
  );
}

function trouble(error) {
  if (!(error instanceof Refusal)) throw error;
  listed = null;
  put(listing, problem(error.message));
}

async function watch() {
  let again = true;
  try {
    const { batches } = await api("batches");
    const headings = [t("Study", "Estudio"), t("State", "Estado"), t("Action", "Acción")];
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
    const chosen = batches.find((study) => study.id === place.get("study") && study.status === "done");
    if (chosen && chosen.id !== reported) await show(chosen.id);
  } catch (error) {
    trouble(error);
    again = error.status === 0 || error.status >= 429;
  }
  clearTimeout(timer);
  if (again) timer = setTimeout(watch, POLL);
}

await signedIn(TITLE, "studies", (main) => {
  put(
    main,
    h("h1", TITLE),
    h(
      "div.columns",
      panel(t("A new study", "Un estudio nuevo"), starter()),
      panel(t("Studies so far", "Estudios hechos"), listing),
    ),
    report,
  );
  return watch();
});

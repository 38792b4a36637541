// The audit desk: notes or a file go in, and each rulebook's ruling comes out.

import { Refusal, api, request, signedIn } from "./api.js";
import { STORE, storeAndDispute } from "./desk-dispute.js";
import { BUILD, DeskTable } from "./desk-table.js";
import { button, field, grid, h, icon, panel, put, select } from "./dom.js";
import { HandFinder } from "./hand-finder.js";
import { Notepad } from "./notepad.js";
import { source } from "./panels.js";
import { drawRemedy } from "./remedy.js";
import { showReport } from "./paper.js";
import { drawQuestions, drawReading } from "./reading.js";
import { RoomPicker } from "./room-rulebook.js";
import { problem } from "./shell.js";
import { MARKS } from "./transport.js";
import { Viewer } from "./viewer.js";
import { WHAT_IF, showWhatIf } from "./whatif.js";
import { bookText, capital, t } from "./words.js";

const TITLE = t("Audit desk", "Mesa de auditoría");
const NOTES = t("notes", "notas");
const EDITABLE_BYTES = 100_000;
const BOOKS = [
  ["", t("The one that the record names", "El que indique el registro")],
  ...["caba", "pba", "standard"].map((name) => [name, bookText(name)]),
];
const EXAMPLE = t(
  "blinds 500/1,000\nbutton Ana\nAna 100,000, Bruno 100,000, Carla 100,000, Diego 14,000\n\nDiego calls, Ana calls, Bruno calls, Carla checks\nflop As Ks Qs\nBruno bets 5,000\nCarla raises to 10,000\nDiego all-in for 13,000\nAna folds\nBruno calls\nCarla raises to 30,000\n",
  "ciegas 500/1.000\nbotón Ana\nAna 100.000, Bruno 100.000, Carla 100.000, Diego 14.000\n\nDiego paga, Ana paga, Bruno paga, Carla pasa\nflop As Ks Qs\nBruno apuesta 5.000\nCarla sube a 10.000\nDiego all-in por 13.000\nAna se tira\nBruno paga\nCarla sube a 30.000\n",
);

const notepad = new Notepad();
const results = h("div.stack.results", { "aria-live": "polite" });
const replay = h("div.stack.replayed");
const stale = h("div", { role: "status" });
const finder = new HandFinder((place) => audit(latest.upload, place));
const again = () => (table.refresh(), latest && (latest.upload.typed ? auditNotes() : audit(latest.upload)));
const chosen = () => ({ rulebook: (!book.disabled && book.value) || null, room_rulebook: rooms.room?.text });
const table = new DeskTable(notepad, chosen, () => auditNotes());
const rooms = new RoomPicker((room) => ((book.disabled = Boolean(room)), again()));
const book = select(BOOKS, "", { onchange: again });
let viewer, latest, mayStore;

const lineName = (line) => t(`Line ${line}`, `Línea ${line}`);

const judged = ({ body, name }, query) => rooms.upload(body, { name, rulebook: chosen().rulebook, ...query });

/** `upload` is `{name, body, shown, typed}`: `shown` is its text, if the notepad was given that. */
async function audit(upload, place) {
  const mine = (latest = { upload });
  viewer?.close();
  put(replay);
  if (place === undefined) finder.list([]);
  put(results, h("p.muted", t("Auditing…", "Auditando…")));
  markStale();
  try {
    const answer = await api("desk", judged(upload, { place }));
    if (latest === mine) show(upload, answer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (latest === mine) put(results, problem(error.message));
  }
}

const auditNotes = () => audit({ name: NOTES, body: notepad.text, shown: notepad.text, typed: true });

const onShow = (upload) => upload.shown === notepad.text;

function markStale() {
  const changed = latest?.upload.shown !== undefined && !onShow(latest.upload);
  const words = t(
    "The notes have changed. This ruling is on the earlier ones.",
    "Las notas cambiaron. Este dictamen es de las anteriores.",
  );
  const anew = button(t("Audit again", "Auditar de nuevo"), auditNotes, { class: "primary" });
  if (changed !== results.inert) put(stale, changed && h("div.notice.stale", h("p", h("b", words)), h("p", anew)));
  for (const part of [finder.element, results, replay]) part.inert = changed;
}

/** The file goes as it is, since the service knows more encodings than this page. A small one is shown too. */
async function auditFile(file) {
  if (!file) return;
  const text = file.size <= EDITABLE_BYTES ? await file.text().catch(() => "") : "";
  const fits = text !== "" && !/[\0\ufffd]/.test(text);
  if (fits) notepad.replace(text);
  audit({ name: file.name, body: file, shown: fits ? notepad.text : undefined });
}

function show(upload, { hands, hand, place, rulings, report }) {
  if (!hand) return put(results, problem(t("There is no hand in this.", "Acá no hay ninguna mano.")));
  if (hands) finder.list(hands, place);
  const [ruled, compared] = [false, true].map((aside) => rulings.filter((each) => each.compared === aside));
  const asked = hand.questions.items;
  const faults = asked.length ? asked : hand.error ? [hand] : ruled.flatMap(({ findings }) => findings);
  notepad.mark(onShow(upload) ? faults.map(({ line }) => line) : []);
  const whole = async () => showReport(await (await request("reports", judged(upload))).text());
  const dispute = (cited) =>
    storeAndDispute(
      ruled.map(({ terms }) => terms.rulebook),
      hand,
      (rulebook) => api("desk/store", judged(upload, { place, ...(rulebook && { rulebook }) })),
      (notice) => results.firstChild.after(notice),
      cited,
    );
  Object.assign(latest, { hand: hand.hand, dispute });
  const tools = [
    !hand.error && mayStore && button(STORE, () => dispute()),
    !hand.error && button(t("Report to print", "Informe para imprimir"), () => showReport(report)),
    finder.hands.length > 1 &&
      button(t("Report on every hand", "Informe de todas las manos"), () =>
        whole().catch((error) => results.prepend(problem(error.message))),
      ),
  ];
  const answered = (notes) => ((notepad.text = notes), auditNotes());
  put(
    results,
    h("div.strip", h("h2", t("Ruling: ", "Dictamen: "), h("bdi", upload.name)), h("div.choices", tools)),
    asked.length ? drawQuestions(hand.questions, upload.shown, answered) : hand.error && mistake(upload, hand),
    ruled.length > 0 && h("div.rulings", ruled.map(ruling)),
    drawReading(hand),
    compared.length > 0 &&
      h(
        "details.compared",
        { open: ruled[0].terms.rulebook !== "standard" },
        h("summary", t("Only to compare: under other rulebooks", "Solo para comparar: con otros reglamentos")),
        h("div.rulings", compared.map(ruling)),
      ),
  );
  const playable = ruled.filter((each) => each.reel);
  const first = playable.find((each) => each.findings.length) ?? playable[0];
  if (first) watch(first, first.findings[0]);
  if (hand.error && !asked.length && hand.line && onShow(upload)) notepad.select(hand.line);
  else if (table.element.hidden) results.firstChild.scrollIntoView({ block: "nearest" });
}

function mistake(upload, { line, error }) {
  const quoted = onShow(upload) && line && notepad.text.split("\n")[line - 1];
  return h(
    "div.notice.wrong",
    h("b", icon("wrong"), line ? lineName(line) : t("It cannot be read", "No se puede leer")),
    quoted && h("p", h("code", quoted)),
    h("p", error),
  );
}

function ruling(ruled) {
  const { terms, tone, said, findings, payout, unchecked, compared } = ruled;
  const finding = (found) =>
    h(
      `div.notice.${found.kind}`,
      h("b", icon(found.kind), MARKS[found.kind], found.line && ` · ${lineName(found.line)}`),
      drawRemedy(found.remedy),
      h("p", found.text, source(found)),
      found.circumstances && h("p", found.circumstances),
      ruled.reel &&
        h(
          "p",
          button(t("See that moment", "Ver ese momento"), () => watch(ruled, found, true)),
        ),
    );
  return h(
    "section.panel.stack.ruling",
    { "data-rulebook": terms.rulebook },
    h("h3", bookText(terms.rulebook, terms.room), " ", h(`span.tag.${compared ? "aside" : tone}`, capital(said))),
    h("small", capital(terms.source)),
    findings.map(finding),
    !findings.length && tone !== "unchecked" && h("p", t("No rule is broken.", "No se infringe ninguna regla.")),
    payout && grid(t("Payout", "Pago"), payout.headings, payout.rows),
    unchecked.length > 0 &&
      h(
        "details",
        h("summary", t("What could not be checked", "Lo que no se pudo comprobar")),
        h(
          "ul.listed",
          unchecked.map((what) => h("li", capital(what))),
        ),
      ),
  );
}

function whatIf(terms) {
  const { upload, hand, dispute } = latest;
  const asBefore = (query) => judged(upload, { hand, ...query });
  const under = (query) => ({ method: "POST", body: upload.body, query: { name: upload.name, hand, rulebook: terms.rulebook, ...query } });
  showWhatIf((query) => api("whatif", (terms.room ? asBefore : under)(query)), viewer, mayStore ? ({ citation }) => dispute(citation) : null);
}

function watch({ reel, terms }, finding, reveal = false) {
  viewer?.close();
  viewer = new Viewer(reel, { inset: true, tools: [button(WHAT_IF, () => whatIf(terms))] });
  const heading = h("h2", t("The hand under ", "La mano según ") + bookText(terms.rulebook, terms.room));
  put(replay, heading, viewer.element);
  viewer.goToVersion(finding?.moment ?? reel.hands[0]?.dealt ?? reel.first);
  if (!reveal) return;
  viewer.element.focus({ preventScroll: true });
  heading.scrollIntoView();
}

function draw(main, me) {
  mayStore = !me.session;
  const picker = h("input", {
    type: "file",
    hidden: true,
    onchange: () => auditFile(picker.files[0]).then(() => (picker.value = "")),
  });
  const example = () => {
    notepad.replace(EXAMPLE);
    auditNotes();
  };
  const actions = [
    button(t("Audit", "Auditar"), auditNotes, { class: "primary", title: "Ctrl+Enter" }),
    button(BUILD, () => table.open()),
    button(t("Choose a file", "Elegir archivo"), () => picker.click()),
    button(t("Example", "Ejemplo"), example),
  ];
  notepad.box.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && auditNotes(),
  );
  notepad.box.addEventListener("input", markStale);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    auditFile(event.dataTransfer.files[0]);
  });
  const about = t(
    "Write what happened as you would tell it, or press Build by taps. Or drop a hand history or a spreadsheet. You get the ruling, and the hand as it was understood. Nothing is stored unless you open a dispute.",
    "Escribí lo que pasó como lo contarías, o tocá Armar con toques. O soltá un historial de manos o una planilla. Vas a ver el dictamen, y cómo se entendió la mano. No se guarda nada, salvo que abras una disputa.",
  );
  put(results, panel(t("How it works", "Cómo funciona"), h("p", about)));
  put(
    main,
    h("h1", TITLE),
    table.element,
    h(
      "div.desk",
      h(
        "div.stack",
        notepad.element,
        h("div.row", actions, picker, notepad.earlier.element),
        field(t("Rulebook", "Reglamento"), book),
        rooms.element,
      ),
      h("div.stack", stale, finder.element, results),
    ),
    replay,
  );
}

await signedIn(TITLE, "desk", draw);

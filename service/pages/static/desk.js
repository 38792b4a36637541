// The audit desk: notes or a file go in, and each rulebook's ruling comes out.

import { Refusal, api, request, signedIn } from "./api.js";
import { button, field, grid, h, icon, panel, put, select } from "./dom.js";
import { Notepad } from "./notepad.js";
import { source } from "./panels.js";
import { drawRemedy } from "./remedy.js";
import { showReport } from "./paper.js";
import { RoomPicker } from "./room-rulebook.js";
import { problem } from "./shell.js";
import { MARKS } from "./transport.js";
import { Viewer } from "./viewer.js";
import { bookText, capital, handText, t } from "./words.js";

const TITLE = t("Audit desk", "Mesa de auditoría");
const NOTES = t("notes", "notas");
const EDITABLE_BYTES = 100_000;
const EXAMPLE = t(
  "blinds 1/2\nbutton A\nA 200, B 200, C 200, D 27\n\nD calls, A calls, B calls, C checks\nflop As Ks Qs\nB bets 10\nC raises to 20\nD all-in for 25\nA folds\nB calls\nC raises to 60\n",
  "ciegas 1/2\nbotón A\nA 200, B 200, C 200, D 27\n\nD iguala, A iguala, B iguala, C pasa\nflop As Ks Qs\nB apuesta 10\nC sube a 20\nD all-in por 25\nA se retira\nB iguala\nC sube a 60\n",
);

const notepad = new Notepad();
const results = h("div.stack", { "aria-live": "polite" });
const replay = h("div.stack");
const rooms = new RoomPicker(() => latest && audit(latest.upload));
let viewer, latest;

const lineName = (line) => t(`Line ${line}`, `Línea ${line}`);

/** `upload` is `{name, body, onShow}`: `onShow` says that the notepad holds the same text. */
async function audit(upload, place) {
  const mine = (latest = { upload });
  viewer?.close();
  put(replay);
  put(results, h("p.muted", t("Auditing…", "Auditando…")));
  try {
    const answer = await api("desk", rooms.upload(upload.body, { name: upload.name, place }));
    if (latest === mine) show(upload, answer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (latest === mine) put(results, problem(error.message));
  }
}

const auditNotes = () => audit({ name: NOTES, body: notepad.text, onShow: true });

/** The file goes as it is, since the service knows more encodings than this page. A small one is shown too. */
async function auditFile(file) {
  if (!file) return;
  const text = file.size <= EDITABLE_BYTES ? await file.text().catch(() => "") : "";
  const onShow = text !== "" && !/[\0\ufffd]/.test(text);
  if (onShow) notepad.text = text;
  audit({ name: file.name, body: file, onShow });
}

function show(upload, { hands, place, more, rulings, report }) {
  const hand = hands[place];
  if (!hand) return put(results, problem(t("There is no hand in this.", "Acá no hay ninguna mano.")));
  const lines = hand.error ? [hand.line] : rulings.flatMap(({ findings }) => findings.map((finding) => finding.line));
  notepad.mark(upload.onShow ? lines : []);
  const names = hands.map((each, n) => [n, `${handText(each.hand ?? "?")}: ${each.said}`]);
  const choice = select(names, place, {
    onchange: async ({ target }) => (await audit(upload, target.value), results.querySelector("select")?.focus()),
  });
  const whole = async () =>
    showReport(
      await (await request("reports", rooms.upload(upload.body, { name: upload.name }))).text(),
    );
  const tools = [
    hands.length > 1 && field(t("Hand", "Mano"), choice),
    !hand.error && button(t("Report to print", "Informe para imprimir"), () => showReport(report)),
    hands.length > 1 &&
      button(t("Report on every hand", "Informe de todas las manos"), () =>
        whole().catch((error) => results.prepend(problem(error.message))),
      ),
  ];
  const limit = t(
    `Only the first ${hands.length} hands are listed here.`,
    `Acá se listan solo las primeras ${hands.length} manos.`,
  );
  put(
    results,
    h("div.strip", h("h2", t("Ruling: ", "Dictamen: "), h("bdi", upload.name)), h("div.choices", tools)),
    more && h("p.notice", limit),
    hand.error
      ? mistake(upload, hand)
      : h(
          "div.rulings",
          rulings.map((each) => ruling(each)),
        ),
  );
  const playable = rulings.filter((each) => each.reel).sort((a, b) => b.own - a.own);
  const first = playable.find((each) => each.own || each.findings.length) ?? playable[0];
  if (first) watch(first, first.findings[0]);
  if (hand.error && hand.line && upload.onShow) notepad.select(hand.line);
  else results.scrollIntoView({ block: "nearest" });
}

function mistake(upload, { line, error }) {
  const quoted = upload.onShow && line && notepad.text.split("\n")[line - 1];
  return h(
    "div.notice.wrong",
    h("b", icon("wrong"), line ? lineName(line) : t("It cannot be read", "No se puede leer")),
    quoted && h("p", h("code", quoted)),
    h("p", error),
  );
}

function ruling(ruled) {
  const { terms, verdict, said, findings, payout, unchecked, own } = ruled;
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
    h("h3", bookText(terms.rulebook, terms.room), " ", h(`span.tag.${verdict}`, capital(said))),
    h("small", capital(terms.source), own && t(". The record's own rulebook.", ". Es el reglamento del registro.")),
    findings.map(finding),
    !findings.length && h("p", t("No rule is broken.", "No se infringe ninguna regla.")),
    payout && grid(t("Payout", "Pago"), payout.headings, payout.rows),
    unchecked.length > 0 &&
      h(
        "details",
        h("summary", t("What could not be checked", "Lo que no se pudo comprobar")),
        h(
          "ul.unchecked",
          unchecked.map((what) => h("li", capital(what))),
        ),
      ),
  );
}

function watch({ reel, terms }, finding, reveal = false) {
  viewer?.close();
  viewer = new Viewer(reel, { inset: true });
  const heading = h("h2", t("The hand under ", "La mano según ") + bookText(terms.rulebook, terms.room));
  put(replay, heading, viewer.element);
  viewer.goToVersion(finding?.moment ?? reel.hands[0]?.dealt ?? reel.first);
  if (!reveal) return;
  viewer.element.focus({ preventScroll: true });
  heading.scrollIntoView();
}

function draw(main) {
  const picker = h("input", {
    type: "file",
    hidden: true,
    onchange: () => auditFile(picker.files[0]).then(() => (picker.value = "")),
  });
  const example = () => {
    if (notepad.text.trim() && notepad.text !== EXAMPLE && !confirm(t("Replace your notes?", "¿Reemplazar tus notas?")))
      return;
    notepad.text = EXAMPLE;
    auditNotes();
  };
  const actions = [
    button(t("Audit", "Auditar"), auditNotes, { class: "primary", title: "Ctrl+Enter" }),
    button(t("Choose a file", "Elegir archivo"), () => picker.click()),
    button(t("Example", "Ejemplo"), example),
  ];
  notepad.box.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && auditNotes(),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    auditFile(event.dataTransfer.files[0]);
  });
  const about = t(
    "Write the blinds, the button, each player's chips, and then the moves in order. Or drop a hand history or a CSV. You get the CABA and PBA rulings side by side. Nothing is stored.",
    "Anotá las ciegas, el botón, las fichas de cada jugador y después las jugadas en orden. O soltá un historial de manos o un CSV. Vas a ver los dictámenes de CABA y de PBA, uno al lado del otro. No se guarda nada.",
  );
  put(results, panel(t("How it works", "Cómo funciona"), h("p", about)));
  put(
    main,
    h("h1", TITLE),
    h("div.desk", h("div.stack", notepad.element, h("div.row", actions, picker), rooms.element), results),
    replay,
  );
}

await signedIn(TITLE, "desk", draw);

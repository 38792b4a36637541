// The practice drill. Python's engine made every question and answer; this page only asks and keeps count.

import { button, field, h, icon, panel, put, select } from "./dom.js";
import { FileLessons, NotLoaded, ServedLessons } from "./lessons.js";
import { lineText, source } from "./panels.js";
import { Progress } from "./progress.js";
import { carried, problem, shell } from "./shell.js";
import { drawTable } from "./table.js";
import { offline, t } from "./words.js";

const TITLE = t("Practice", "Práctica");
const STATUSES = {
  open: t("not answered", "sin responder"),
  right: t("right", "correcta"),
  wrong: t("missed", "errada"),
  corrected: t("missed, then corrected", "errada y después corregida"),
};

const main = shell(TITLE, "practice");
const lessons = offline ? new FileLessons(await carried()) : new ServedLessons();
const trouble = h("div.trouble");
let lesson, progress;

/** If the lesson does not come, the one on show stays, under its own rulebook. */
async function load(opening) {
  main.inert = true;
  try {
    const opened = await opening;
    lesson = opened.lesson;
    progress = new Progress(lesson, opened.shelf);
    main.inert = false;
    put(trouble);
    carryOn();
  } catch (error) {
    if (!(error instanceof NotLoaded)) throw error;
    main.inert = false;
    put(trouble, problem(error.message));
    if (lesson) main.querySelector("select").value = lesson.rulebook;
    else put(main, h("h1", TITLE), trouble, h("p", button(t("Try again", "Probar de nuevo"), () => load(lessons.open("pba", false)))));
    trouble.scrollIntoView({ block: "nearest" });
  }
}

function freshDrills() {
  progress.catchUp();
  const missed = progress.having("wrong").length;
  const left = t(
    `${missed} ${missed === 1 ? "mistake is" : "mistakes are"} not corrected yet. `,
    `${missed === 1 ? "Queda 1 error" : `Quedan ${missed} errores`} sin corregir. `,
  );
  const leave = t("Leave this lesson and start a new one?", "¿Dejar esta lección y empezar otra?");
  const unfinished = missed > 0 || (progress.answered > 0 && !progress.finished);
  if (unfinished && !confirm((missed ? left : "") + leave)) return;
  load(lessons.open(lesson.rulebook, true));
}

function roomPicker() {
  const onchange = () => input.files[0] && load(lessons.openRoom(input.files[0])).then(() => (input.value = ""));
  const input = h("input", { type: "file", accept: ".toml,.txt", hidden: true, onchange });
  return [button(t("Load the room's own rulebook", "Cargar el reglamento de la sala"), () => input.click()), input];
}

function carryOn() {
  progress.catchUp();
  if (progress.finished) selfTest();
  else ask(progress.answered, false);
}

function strip(current) {
  const box = (index) => {
    const status = progress.status(index);
    const label = `${t("Decision", "Decisión")} ${index + 1}: ${STATUSES[status]}`;
    const attributes = {
      class: `box ${status}`,
      "aria-label": label,
      title: label,
      "aria-current": index === current && "step",
    };
    if (status === "wrong") return button(icon(status), () => ask(index, true), attributes);
    return h("span", { role: "img", ...attributes }, status !== "open" && icon(status));
  };
  const level = ({ title }, number) =>
    h(
      "li",
      h("span", `${number + 1}. ${title}`),
      h(
        "div",
        progress.drills.map((drill, index) => drill.level === number && box(index)),
      ),
    );
  return h("ol.levels", lesson.levels.map(level));
}

function frame(current, ...content) {
  const [right, missed] = [progress.having("right").length, progress.having("wrong")];
  const onchange = ({ target }) => load(lessons.open(target.value, false));
  const books = select(lessons.books, lesson.rulebook, { onchange });
  const review = button(`${t("Go over mistakes", "Repasar errores")} (${missed.length})`, () => ask(missed[0], true), {
    disabled: !missed.length,
  });
  const count = t(
    `${right} right at the first try · ${progress.answered} of ${progress.drills.length} answered`,
    `${right} bien al primer intento · ${progress.answered} de ${progress.drills.length} respondidas`,
  );
  const privacy = t(
    "Your progress is saved in this browser alone.",
    "Tu avance se guarda solamente en este navegador.",
  );
  put(
    main,
    h(
      "div.strip",
      h("h1", TITLE),
      h("p.count", count),
      h("div.choices.rulebook", field(t("Rulebook", "Reglamento"), books)),
      h("div.choices.more", review, button(t("New drills", "Ejercicios nuevos"), freshDrills), !offline && roomPicker()),
    ),
    trouble,
    strip(current),
    content,
    h("p.small-print", `${lesson.notice} ${privacy}`),
  );
}

function verdict(drill, choice, corrected) {
  const { mistake, why } = drill.choices[choice];
  const praise = corrected
    ? t("Corrected. Your count stays as it was.", "Corregida. Tu cuenta queda como estaba.")
    : t("Right.", "Correcto.");
  return h(
    `div.notice.verdict.${mistake ? "wrong" : "right"}`,
    h("b", icon(mistake ? "wrong" : "right"), mistake ?? praise),
    why && h("p", why),
    h("p", drill.explanation),
    drill.sources.map(source),
  );
}

const story = (drill) =>
  h(
    "ol.written.whole",
    drill.story.map((line) => h(`li.${line.heading ? "heading" : ""}`, lineText(line))),
  );

const convention = (drill) => drill.convention && h("p.notice.note", drill.convention);

/** `choice` is given once the trainee has answered. */
function ask(index, reviewing, choice = null) {
  const drill = progress.drills[index];
  const answered = choice !== null;
  const option = ({ text, mistake }, n) => {
    const mark = answered && (mistake === null ? "right" : n === choice && "wrong");
    const pick = () => (progress.answer(index, n), ask(index, reviewing, n));
    const label = [
      h("kbd", n + 1),
      h("span", text),
      mark && h("span", { role: "img", "aria-label": STATUSES[mark] }, icon(mark)),
    ];
    return button(label, pick, { class: `option ${mark || ""}`, disabled: answered, "data-key": n + 1 });
  };
  const nextMiss = reviewing ? progress.having("wrong").find((other) => other > index) : undefined;
  const onward = button(t("Continue", "Seguir"), nextMiss === undefined ? carryOn : () => ask(nextMiss, true), {
    class: "primary",
    "aria-describedby": "verdict",
  });
  const heading = reviewing
    ? t("Going over a mistake", "Repaso de un error")
    : `${t("Level", "Nivel")} ${drill.level + 1} · ${lesson.levels[drill.level].title}`;
  const question = h("p.question", { tabindex: -1 }, drill.question);
  const outcome = answered && [h("div", { id: "verdict" }, verdict(drill, choice, reviewing)), onward];
  const first = !main.firstChild;
  frame(
    index,
    h(
      "div.drill",
      h("div.floor", drawTable(drill.scene, drill.terms.seats, drill.you)),
      panel(`${t("So far", "Hasta ahora")} · ${t("blinds", "ciegas")} ${drill.terms.blinds}`, story(drill)),
      h(
        "section.panel.asking",
        h("h2", heading),
        h("div.stack", question, convention(drill), drill.choices.map(option), outcome),
      ),
    ),
  );
  if (answered) onward.focus();
  else if (!first) question.focus({ preventScroll: true });
  if (!answered) scrollTo(0, 0);
}

function testQuestion(drill, number) {
  const outcome = h("div", { role: "status" });
  const earlier = progress.state.tested[number];
  const option = ({ text }, n) =>
    h(
      "label.option",
      h("input", { type: "radio", name: "choice", value: n, required: true, checked: n === earlier }),
      text,
    );
  const onsubmit = (event) => {
    event.preventDefault();
    progress.test(number, Number(new FormData(event.target).get("choice")));
    put(outcome, verdict(drill, progress.state.tested[number]));
  };
  if (drill.choices[earlier]) put(outcome, verdict(drill, earlier));
  const choices = h(
    "fieldset.stack",
    h("legend.question", drill.question),
    convention(drill),
    drill.choices.map(option),
  );
  const form = h("form.stack", { onsubmit }, choices, h("button", t("Check", "Comprobar")), outcome);
  return h(
    "div.drill.test",
    h("div.floor", drawTable(drill.scene, drill.terms.seats, drill.you)),
    panel(t("So far", "Hasta ahora"), story(drill)),
    h("section.panel.asking", h("h2", `${t("Question", "Pregunta")} ${number + 1}`), form),
  );
}

function selfTest() {
  const heading = h(
    "h2.closing-title",
    { tabindex: -1 },
    t("All five levels are done. Now test yourself.", "Completaste los cinco niveles. Ahora, una autoevaluación."),
  );
  const about = t("These three are not timed or counted.", "Estas tres no llevan tiempo ni puntaje.");
  frame(null, heading, h("p.muted", about), lesson.self_test.map(testQuestion));
  heading.focus();
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !/^[1-9]$/.test(event.key)) return;
  main.querySelector(`[data-key="${event.key}"]`)?.click();
});

await load(lessons.open(lessons.lastBook, false));

// How the notes were understood: what must be answered, what was assumed or not used, and the hand as it was read.

import { button, h } from "./dom.js";
import { t } from "./words.js";

/** @typedef {{label: string, text: string, line: number, replaces: boolean}} Answer A whole line of notes. */
/** @typedef {{line: number | null, text: string, answers: Answer[]}} Question */

/** @param {string} notes @param {Answer} answer */
function withAnswer(notes, { text, line, replaces }) {
  const lines = notes.split("\n");
  lines.splice(line - 1, replaces ? 1 : 0, text);
  return lines.join("\n");
}

/**
 * @param {{title: string, items: Question[]}} questions
 * @param {string | undefined} notes Those asked about. A file that the box does not hold cannot be answered here.
 * @param {(notes: string) => void} answered
 */
export function drawQuestions({ title, items }, notes, answered) {
  /** @param {Answer} answer */
  const offer = (answer) =>
    notes === undefined ? h("code", answer.text) : button(answer.label, () => answered(withAnswer(notes, answer)));
  /** @param {Question} question */
  const draw = ({ line, text, answers }) => {
    const quoted = line && notes?.split("\n")[line - 1];
    return h(
      "div.notice.question",
      line && h("b", t(`Line ${line}`, `Línea ${line}`)),
      quoted && h("p", h("code", quoted)),
      h("p", text),
      answers.length > 0 && h("div.row", answers.map(offer)),
    );
  };
  return h("section.stack", h("h3", title), items.map(draw));
}

/** @param {{read_as: {title: string, notes: string | null}, lists: {title: string, items: string[]}[]}} hand */
export function drawReading({ read_as, lists }) {
  /** @param {string} item */
  const listed = (item) => h("li", item);
  return (
    (read_as.notes || lists.length > 0) &&
    h(
      "section.panel.stack.reading",
      lists.map(({ title, items }) => h("div.notice", h("b", title), h("ul.listed", items.map(listed)))),
      read_as.notes && [h("h3", read_as.title), h("pre.read-as", read_as.notes)],
    )
  );
}

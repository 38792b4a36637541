// "What if": the hand played on from the moment on show. Python works out every figure and writes every sentence.

import { numberField } from "./amounts.js";
import { Refusal } from "./api.js";
import { button, field, grid, h, put, select } from "./dom.js";
import { form } from "./forms.js";
import { dialog, problem } from "./shell.js";
import { t } from "./words.js";

/**
 * @typedef {object} Answer
 * @property {number} at
 * @property {number} hand
 * @property {string} moment
 * @property {string} caution
 * @property {boolean} estimate
 * @property {{player: string, moves: string[], ways: string[]} | null} turn
 * @property {{text: string, method: string, headings: string[], rows: string[][]}[]} branches
 * @property {{text: string, why: string}[]} refused
 * @property {string[]} rests_on
 * @property {string} citation
 */
/** @typedef {(query: Record<string, unknown>) => Promise<Answer>} Ask */
/** @typedef {((answer: Answer) => void) | null} Cite */

export const WHAT_IF = t("What if…?", "¿Y si…?");
const SAMPLES = 1000; // Half the usual, since someone is waiting.

const working = () => h("p.muted", { role: "status" }, t("Playing the hand on…", "Jugando el resto de la mano…"));

/** @param {Answer["branches"][number]} branch @param {number} place */
function drawBranch({ text, method, headings, rows }, place) {
  const cells = rows.map(([name, ...figures]) => [h("bdi", name), ...figures.map(figure)]);
  return h("section.branch", h("h3", `${place + 1}. ${text}`), h("small", method), grid(text, headings, cells));
}

/** On a phone the margin goes under its figure. @param {string} written */
function figure(written) {
  const [value, margin] = written.split(" ± ");
  return [value, margin && [" ", h("small", `± ${margin}`)]];
}

/** @param {Answer} answer @param {Cite} cite */
function drawAnswer(answer, cite) {
  const assumed = answer.rests_on.map((words) => h("li", words));
  const refused = answer.refused.map(({ text, why }) =>
    h("p.notice", h("b", `${t("Cannot be played.", "No se puede jugar.")} ${text}`), why),
  );
  return [
    h(`p.notice.caution.${answer.estimate ? "" : "right"}`, answer.caution),
    answer.branches.map(drawBranch),
    refused,
    h("section", h("h3", t("What it rests on", "En qué se basa")), h("ul.rests-on", assumed)),
    cite &&
      h(
        "p",
        button(t("Cite it in a dispute", "Citarlo en una disputa"), () => cite(answer)),
      ),
  ];
}

/** Every kind of move is offered, since the other rulebook may allow what this one bars. */
function moveFields(/** @type {NonNullable<Answer["turn"]>} */ turn, /** @type {number} */ scale) {
  const wager = turn.moves.includes("check") && !turn.moves.includes("raise") ? "bet" : "raise";
  const choices = [
    ["", t("None", "Ninguna")],
    ["fold", t("Fold", "Retirarse")],
    turn.moves.includes("check") ? ["check", t("Check", "Pasar")] : ["call", t("Call", "Igualar")],
    [wager, wager === "bet" ? t("Bet", "Apostar") : t("Raise", "Subir")],
    ["all-in", "All-in"],
  ];
  const total = numberField(t("To a total of", "A un total de"), "to", null, { scale, required: true });
  const amount = h("fieldset", { hidden: true, disabled: true }, total);
  const move = select(choices, "", { name: "move" });
  move.addEventListener("change", () => {
    amount.hidden = move.value !== wager;
    amount.disabled = amount.hidden;
  });
  const label = [t("Another move for ", "Otra jugada de "), h("bdi", turn.player)];
  return [h("div", field(label, move, `${t("Legal here", "Acá puede")}: ${turn.ways.join("; ")}.`)), amount];
}

/**
 * @param {Ask} ask
 * @param {import("./viewer.js").Viewer & {reel?: any, viewer?: number | null}} replay
 * @param {Cite} cite
 */
export async function showWhatIf(ask, replay, cite) {
  replay.go(replay.index); // It stops playing.
  const { version, viewer, reel } = replay;
  const [question, results] = [h("div.stack"), h("div.stack", { "aria-live": "polite" })];
  dialog(WHAT_IF, question, results).classList.add("sheet", "what-if");

  /** An answer never stays on show under another question. @param {Record<string, unknown>} query */
  const answered = async (query) => {
    put(results, working());
    try {
      const answer = await ask({ seat: viewer, samples: SAMPLES, ...query });
      put(results, drawAnswer(answer, cite));
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      put(results, problem(error.message));
      return null;
    }
  };
  const first = await answered({ at: version });
  if (!first) return;

  /** @param {Record<string, string>} values @param {Record<string, string>} written */
  const send = (values, written) =>
    answered({
      at: first.at,
      move: [values.move, written.to].filter(Boolean).join(" "),
      other_rulebook: "other" in values,
    });
  const other = h(
    "label.check",
    h("input", { type: "checkbox", name: "other" }),
    t("Under the other rulebook too", "También con el otro reglamento"),
  );
  const fields = first.turn && h("div.columns", moveFields(first.turn, reel.terms.scale));
  put(question, h("p", first.moment), form(t("Compare", "Comparar"), send, fields, other));
}

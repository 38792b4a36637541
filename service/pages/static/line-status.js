// Says that the connection is lost, and what became of each entry that was on its way.

import { Refusal, UNREACHED } from "./api.js";
import { h, put } from "./dom.js";
import { t } from "./words.js";

const VERDICT_STAYS = 5000; // Milliseconds.
const LOST = t("The connection is lost. Trying again…", "Se perdió la conexión. Reintentando…");
const NOTHING_WAITS = t("All that you see was recorded.", "Todo lo que ves quedó registrado.");

/** @param {string} words */
const unknown = (words) =>
  t(
    `“${words}” is not confirmed yet. Do not repeat it: it is being sent again, and will count once.`,
    `«${words}» todavía no está confirmado. No lo repitas: se reenvía solo y cuenta una sola vez.`,
  );

export class LineStatus {
  element = h("div.line-status", { role: "status" });
  lost = false;
  /** Why the line will not come back. */
  refusal = "";
  /** @type {Set<{words: string, doubted: boolean}>} */
  waiting = new Set();
  /** @type {{text: string, tone: string} | null} */
  verdict = null;
  drawn = "";
  timer = 0;

  /** @param {boolean} connected @param {Error} [refusal] */
  report(connected, refusal) {
    if (connected && this.lost) {
      for (const problem of document.querySelectorAll(".problem"))
        if (problem.textContent === UNREACHED) problem.remove();
    }
    this.lost = !connected;
    this.refusal = refusal?.message ?? "";
    this.draw();
  }

  /** @template T @param {string} words What is being entered. @param {Promise<T>} sending */
  async watch(words, sending) {
    const entry = { words, doubted: false };
    this.waiting.add(entry);
    this.verdict = null;
    this.draw();
    try {
      const answer = await sending;
      if (entry.doubted) this.announce(t(`“${words}” was recorded.`, `«${words}» quedó registrado.`), "right");
      return answer;
    } catch (error) {
      // An ended access or a failure of the service says nothing of the first try.
      const refused = error instanceof Refusal && error.status !== 401 && error.status < 500;
      if (entry.doubted && refused)
        this.announce(t(`“${words}” was not recorded.`, `«${words}» no quedó registrado.`), "wrong");
      throw error;
    } finally {
      this.waiting.delete(entry);
      this.draw();
    }
  }

  /** @param {string} text @param {string} tone */
  announce(text, tone) {
    this.verdict = { text, tone };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.verdict = null;
      this.draw();
    }, VERDICT_STAYS);
  }

  /** @returns {{title?: string, text: string, tone: string} | null} */
  notice() {
    if (this.refusal) return { text: this.refusal, tone: "wrong" };
    const doubts = [...this.waiting].filter((entry) => entry.doubted).map((entry) => unknown(entry.words));
    if (doubts.length) return { title: LOST, text: doubts.join(" "), tone: "wrong" };
    if (this.lost) return { title: LOST, text: this.verdict?.text ?? NOTHING_WAITS, tone: "wrong" };
    return this.verdict;
  }

  draw() {
    for (const entry of this.waiting) entry.doubted ||= this.lost;
    // An open dialog covers all that is outside it.
    const home = [...document.querySelectorAll("main, dialog[open]")].at(-1);
    if (this.element.parentNode !== home) home?.prepend(this.element);
    const notice = this.notice();
    if (JSON.stringify(notice) === this.drawn) return;
    this.drawn = JSON.stringify(notice);
    put(this.element, notice && h(`p.notice.${notice.tone}`, notice.title && h("b", notice.title), notice.text));
  }
}

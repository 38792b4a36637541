// Where a trainee's lessons come from: the file that the page is, or the service.
// Each remembers where the trainee was, and names the shelf on which a lesson's answers are kept.

import { kept } from "./dom.js";
import { bookText, lang, t } from "./words.js";

/** @typedef {{rulebook: string, seed: number, edition: string, room_rulebook?: string}} Lesson */
/** @typedef {{lesson: Lesson, shelf: string}} Opened */

const ARGENTINE = ["pba", "caba"];

export class NotLoaded extends Error {}

/** @param {string} book */
const choice = (book) => [book, ARGENTINE.includes(book) ? bookText(book) : book];

const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** A browser keeps every file's storage together, so each file names its own by its rulebook and seed. */
export class FileLessons {
  /** @param {{rulebook: string, lessons: Record<string, Lesson[]>}} bank */
  constructor(bank) {
    this.bank = bank;
    this.name = `practice.file.${bank.rulebook}.${bank.lessons[bank.rulebook]?.[0]?.seed}`;
    this.chosen = kept(`${this.name}.rulebook`);
  }

  get books() {
    return Object.keys(this.bank.lessons).sort().reverse().map(choice);
  }

  get lastBook() {
    return this.chosen.get() in this.bank.lessons ? this.chosen.get() : this.bank.rulebook;
  }

  /** @param {string} book @param {boolean} fresh @returns {Promise<Opened>} */
  async open(book, fresh) {
    const lessons = this.bank.lessons[book] ?? [];
    const begun = kept(`${this.name}.${book}`);
    const count = (Number(begun.get()) || 0) + (fresh ? 1 : 0);
    begun.set(count);
    this.chosen.set(book);
    return { lesson: /** @type {Lesson} */ (lessons[count % lessons.length]), shelf: `${this.name}.${book}.${count}` };
  }
}

export class ServedLessons {
  chosen = kept("practice.rulebook");
  /** @type {{title: string, text: string} | null} */
  room = kept("practice.room").get();

  get books() {
    return [...ARGENTINE, ...(this.room ? [this.room.title] : [])].map(choice);
  }

  get lastBook() {
    return this.books.some(([book]) => book === this.chosen.get()) ? this.chosen.get() : "pba";
  }

  /** @param {string} book @param {boolean} fresh */
  open(book, fresh) {
    const saved = kept(`practice.${book}`).get()?.seed;
    const seed = fresh || !Number.isInteger(saved) ? newSeed() : saved;
    const room = this.room;
    return room?.title === book ? this.fetched({ seed }, room.text) : this.fetched({ seed, rulebook: book });
  }

  /** A rulebook that was loaded before goes on with its lesson. @param {File} file */
  async openRoom(file) {
    const { lesson } = await this.ask({ seed: 0, name: file.name }, file);
    this.room = { title: lesson.rulebook, text: lesson.room_rulebook ?? "" };
    kept("practice.room").set(this.room);
    return this.open(lesson.rulebook, false);
  }

  /** Nothing is remembered unless the lesson arrives. @param {Record<string, any>} query @param {string} [body] */
  async fetched(query, body) {
    const opened = await this.ask(query, body);
    const { rulebook, seed } = opened.lesson;
    const current = kept(`practice.${rulebook}`);
    if (current.get()?.seed !== seed) current.set({ seed });
    this.chosen.set(rulebook);
    return opened;
  }

  /** @param {Record<string, any>} query @param {File | string} [body] @returns {Promise<Opened>} */
  async ask(query, body) {
    const address = `practice/drills?${new URLSearchParams({ ...query, lang })}`;
    const response = await fetch(address, body ? { method: "POST", body } : {}).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (response?.ok && answer) return { lesson: answer, shelf: `practice.${answer.rulebook}.${answer.seed}` };
    const again = t(
      "The drills could not be loaded. Try again.",
      "No se pudieron cargar los ejercicios. Probá de nuevo.",
    );
    throw new NotLoaded(answer?.plain ?? answer?.detail ?? again);
  }
}

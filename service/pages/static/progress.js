// A trainee's progress through one lesson. It is kept in this browser and sent nowhere.

import { kept } from "./dom.js";

export class Progress {
  constructor(lesson, shelf) {
    this.drills = lesson.levels.flatMap((level, number) => level.drills.map((drill) => ({ ...drill, level: number })));
    this.shelf = kept(`${shelf}.${lesson.edition}`);
    const saved = this.shelf.get() ?? kept(`practice.${lesson.rulebook}`).get(); // The first release kept one lesson, there.
    const fresh = { seed: lesson.seed, edition: lesson.edition, first: [], corrected: [], tested: [] };
    this.state = saved?.edition === lesson.edition ? { ...fresh, ...saved } : fresh;
    if (this.state.floor !== lesson.floor_edition) {
      const before = this.drills.length - lesson.levels.at(-1).drills.length;
      this.state.first = this.state.first.slice(0, before);
      this.state.corrected = this.state.corrected.filter((index) => index < before);
      this.state.floor = lesson.floor_edition;
    }
    this.save();
  }

  /** Another tab may have gone further. */
  catchUp() {
    const saved = this.shelf.get();
    if (saved?.first?.length >= this.state.first.length) this.state = saved;
  }

  save() {
    this.shelf.set(this.state);
  }

  test(number, choice) {
    this.catchUp();
    this.state.tested[number] = choice;
    this.save();
  }

  isRight(index, choice) {
    return this.drills[index].choices[choice]?.mistake === null;
  }

  /** Only the first answer counts. A later right one marks a miss as corrected. */
  answer(index, choice) {
    this.catchUp();
    if (index === this.state.first.length) this.state.first.push(choice);
    else if (this.status(index) === "wrong" && this.isRight(index, choice)) this.state.corrected.push(index);
    this.save();
  }

  status(index) {
    if (index >= this.state.first.length) return "open";
    if (this.isRight(index, this.state.first[index])) return "right";
    return this.state.corrected.includes(index) ? "corrected" : "wrong";
  }

  having(status) {
    return [...this.drills.keys()].filter((index) => this.status(index) === status);
  }

  get answered() {
    return this.state.first.length;
  }

  get finished() {
    return this.answered >= this.drills.length;
  }
}

// The console's line to a live table. It hears of each change, notices a cut, and never makes a move twice.
//
// A browser has six connections to a host for all its tabs, so no tab keeps one. Each asks for the table's version
// again and again, and only the tab last used asks the service to wait for a change. It tells the others what it hears.

import { Refusal, api, sessionPath } from "./api.js";
import { kept } from "./dom.js";

const BEAT = 700; // Milliseconds between two questions, or that the service waits.
const LATE = 1000; // An answer that is this late counts as a cut, so one shows within the two added up.
const GIVE_UP = 4000;
const GIVE_UP_ON_THE_TABLE = 15_000; // It is far larger, and a slow network must still bring it.

const pause = () => new Promise((resolve) => setTimeout(resolve, BEAT));
const passing = (error) => !(error instanceof Refusal) || [0, 408, 429].includes(error.status) || error.status > 500;
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const thisTab = randomKey();
const tabInUse = kept("tab");

export class Line {
  /** `changed(view)` gets each new view of the table, and `connected(yes, refusal)` each sign of the line. */
  constructor(session, changed, connected) {
    Object.assign(this, { session, changed, connected, view: null, asked: 0, shown: 0 });
    this.otherTabs = new BroadcastChannel(`tallador.table.${session}`);
  }

  ask(rest, patience, options) {
    return api(sessionPath(this.session, rest), { ...options, signal: AbortSignal.timeout(patience) });
  }

  async refresh() {
    const mine = ++this.asked;
    const view = await this.ask("/console", GIVE_UP_ON_THE_TABLE);
    if (mine < this.shown) return; // A later answer overtook this one.
    this.shown = mine;
    this.view = view;
    this.changed(view);
  }

  catchUp() {
    return this.refresh().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.connected(false, passing(error) ? undefined : error);
    });
  }

  async follow() {
    const use = () => document.hidden || tabInUse.set(thisTab);
    for (const sign of ["focus", "pointerdown", "visibilitychange"]) addEventListener(sign, use);
    use();
    document.addEventListener("visibilitychange", () => document.hidden || this.catchUp());
    this.otherTabs.onmessage = ({ data }) => data > this.view.version && this.catchUp();
    for (let heard = this.view.version; this.view.scene.clock.running; ) {
      const waits = tabInUse.get() === thisTab;
      try {
        heard = await this.pulse(heard, waits ? BEAT : 0);
        if (!waits) await pause();
      } catch (error) {
        if (!passing(error)) return this.connected(false, error);
        this.connected(false);
        await pause();
      }
    }
  }

  async pulse(after, wait) {
    const late = setTimeout(() => this.connected(false), wait + LATE);
    const { version } = await this.ask("/pulse", GIVE_UP, { query: { after, wait } }).finally(() => clearTimeout(late));
    this.connected(true);
    if (version !== after) this.otherTabs.postMessage(version);
    if (version !== this.view.version) this.catchUp();
    return version;
  }

  /** A command whose answer was lost is sent again under the same key until there is one, so it counts once. */
  async send(command) {
    const options = { json: command, headers: { "Idempotency-Key": randomKey() } };
    for (;;) {
      try {
        const answer = await this.ask("/commands", GIVE_UP, options);
        if (answer.version > this.view.version) await this.catchUp();
        return answer;
      } catch (error) {
        if (error.code === "stale") await this.catchUp();
        if (!passing(error)) throw error;
        this.connected(false);
        await pause();
      }
    }
  }
}

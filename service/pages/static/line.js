// The console's line to a live table. It follows the feed, reconnects by itself, and never makes a move twice.

import { Refusal, api, request, sessionPath } from "./api.js";

const SILENCE = 45_000; // The feed sends something oftener than this, so a longer silence is a dead connection.
const MOST_PAUSE = 5000;
const TRIES = 6;

const pause = (failures) => new Promise((resolve) => setTimeout(resolve, Math.min(MOST_PAUSE, 250 * 2 ** failures)));
const passing = (error) =>
  !(error instanceof Refusal) || error.status === 0 || error.status === 429 || error.status >= 500;

export class Line {
  /** `changed(view)` gets each new view of the table, and `connected(yes, refusal)` each change of the line. */
  constructor(session, changed, connected) {
    Object.assign(this, { session, changed, connected, view: null, asked: 0, shown: 0 });
  }

  async refresh() {
    const mine = ++this.asked;
    const view = await api(sessionPath(this.session, "/console"));
    if (mine < this.shown) return; // A later answer overtook this one.
    this.shown = mine;
    this.view = view;
    this.changed(view);
  }

  async follow() {
    for (let failures = 0; this.view.scene.clock.running; failures++) {
      try {
        await this.listen(() => (failures = 0));
      } catch (error) {
        if (!passing(error)) return this.connected(false, error);
        this.connected(false);
      }
      await pause(failures);
    }
  }

  async listen(heard) {
    const hangUp = new AbortController();
    let watch = setTimeout(() => hangUp.abort(), SILENCE);
    try {
      const feed = await request(sessionPath(this.session, "/feed"), {
        query: { after: this.view.version },
        signal: hangUp.signal,
      });
      const reader = feed.body.pipeThrough(new TextDecoderStream()).getReader();
      this.connected(true);
      for (let piece; !(piece = await reader.read()).done; heard()) {
        clearTimeout(watch);
        watch = setTimeout(() => hangUp.abort(), SILENCE);
        if (!/^:.*\s*$/.test(piece.value)) await this.refresh(); // A comment only keeps the line open.
      }
    } finally {
      clearTimeout(watch);
      hangUp.abort();
    }
  }

  /** A command whose answer was lost is sent again under the same key, so it counts once. */
  async send(command) {
    const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
    for (let failures = 0; ; failures++) {
      try {
        const answer = await api(sessionPath(this.session, "/commands"), { json: command, headers });
        await this.refresh().catch(() => this.connected(false));
        return answer;
      } catch (error) {
        if (!passing(error) || failures >= TRIES) throw error;
        await pause(failures);
      }
    }
  }
}

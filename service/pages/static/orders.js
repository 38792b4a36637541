// What the controls give their orders to, whether the table is stored or not.

import { Refusal } from "./api.js";
import { put } from "./dom.js";
import { problem } from "./shell.js";

/** @typedef {{do: string} & Record<string, unknown>} Order As the HTTP API takes it. */

export class Orders {
  /** @type {Order | null} */
  pending = null;

  /**
   * @param {(order: Order) => Promise<unknown>} send Draws the table that comes back, or throws a `Refusal`.
   * @param {HTMLElement} trouble Where a refusal is shown when no form shows it.
   */
  constructor(send, trouble) {
    this.send = send;
    this.trouble = trouble;
  }

  /** To be called whenever the table on show changes. */
  movedOn() {
    this.pending = null;
    put(this.trouble);
  }

  /** A second tap is ignored until the table has moved on or the first has failed. @param {Order} order */
  async attempt(order) {
    if (this.pending) return;
    this.pending = order;
    try {
      await this.guard(this.send(order));
    } finally {
      if (this.pending === order) this.pending = null;
    }
  }

  /** @param {Promise<unknown>} work */
  async guard(work) {
    put(this.trouble);
    try {
      await work;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      put(this.trouble, problem(error.message)).scrollIntoView({ block: "nearest" });
    }
  }
}

// The reader's version of one table, with its history.

/** @import { Row } from "./types.js" */

const MOST_UNDONE = 200;

export class Edits {
  /** @type {Row[]} */
  rows = [];
  /** @type {Row[] | null} */
  #preset = null;
  /** @type {Row[][]} */
  #history = [];

  /** The rows to show. A new preset replaces the edits, which Undo brings back. @param {Row[]} preset */
  over(preset) {
    if (preset !== this.#preset) {
      if (this.#preset && this.rows !== this.#preset) this.remember();
      this.rows = this.#preset = preset;
    }
    return this.rows;
  }

  /** Returns to the preset, as one more change. */
  restore() {
    if (!this.#preset || this.rows === this.#preset) return;
    this.remember();
    this.rows = this.#preset;
  }

  remember() {
    this.#history = [...this.#history.slice(-MOST_UNDONE), this.rows];
  }

  undo() {
    this.rows = this.#history.pop() ?? this.rows;
  }
}

// The reader's version of one table, with its history.

/** @import { Row } from "./types.js" */

const MOST_UNDONE = 200;

export class Edits {
  /** @type {Row[] | null} The reader's own rows, or null while the preset shows. */
  own = null;
  /** @type {Row[] | null} */
  #preset = null;
  /** @type {(Row[] | null)[]} */
  #history = [];
  #outlastsPreset = true;

  /** @param {(lost: boolean) => void} onReplace Told when other rows take over, and whether any were the reader's. */
  constructor(onReplace) {
    this.onReplace = onReplace;
  }

  get rows() {
    return this.own ?? this.#preset ?? [];
  }

  set rows(rows) {
    this.own = rows;
  }

  /** The rows to show. A new preset replaces the reader's. @param {Row[]} preset */
  over(preset) {
    if (preset !== this.#preset && !this.#outlastsPreset) this.replace(null);
    [this.#preset, this.#outlastsPreset] = [preset, false];
    return this.rows;
  }

  /** Takes these rows, or the preset, in the next frame, as a change that can be undone. @param {Row[] | null} rows */
  replace(rows) {
    const lost = this.own !== null && JSON.stringify(this.own) !== JSON.stringify(rows);
    if (lost) this.remember();
    [this.own, this.#outlastsPreset] = [rows, true];
    this.onReplace(lost);
  }

  remember() {
    this.#history = [...this.#history.slice(-MOST_UNDONE), this.own];
  }

  undo() {
    if (this.#history.length) this.own = this.#history.pop() ?? null;
  }
}

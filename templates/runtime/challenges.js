// Challenges in the prose, ticked off by their figure.

import { one } from "./dom.js";
import { markSolved } from "./progress.js";
import { say } from "./words.js";

/** @import { LiveFigure } from "./figure.js" */
/** @import { Frame } from "./types.js" */

export class Challenges {
  /** @type {string | null} The one whose task the figure is showing. */
  #active = null;
  /** @type {Set<string>} Those that the last frame met. */
  #met = new Set();

  /** @param {LiveFigure} figure */
  constructor(figure) {
    this.figure = figure;
    this.banner = one(figure.element, ".notice");
  }

  /** Shows a challenge's task over the figure, or none. @param {string | null} id */
  present(id) {
    this.#active = id;
    this.banner.hidden = !id;
    if (id) this.#write(id, false);
  }

  /**
   * A challenge is solved when a move of the reader's own enters a state that meets it. A link may show them one.
   * @param {Frame} frame @param {boolean} isOwnMove
   */
  check({ single, flags }, isOwnMove) {
    for (const [id, { flag }] of Object.entries(this.figure.manifest.challenges)) {
      const card = document.getElementById(id);
      const meets = Boolean(flag ? flags[flag] : single[`challenge:${id}`]);
      if (!card || meets === this.#met.has(id)) continue;
      if (meets) this.#met.add(id);
      else this.#met.delete(id);
      if (meets && isOwnMove) markSolved(card);
      if (id === this.#active) this.#write(id, meets && isOwnMove);
    }
  }

  /** @param {string} id @param {boolean} isSolved */
  #write(id, isSolved) {
    const source = one(document, `#${CSS.escape(id)} ${isSolved ? ".answer" : ".task"}`);
    const opening = isSolved ? `✓ ${say("solved")}. ` : `${say("challenge")}: `;
    one(this.banner, "span").replaceChildren(opening, ...source.cloneNode(true).childNodes);
  }
}

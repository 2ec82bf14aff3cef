// Challenges in the prose, ticked off by their figure.

import { one } from "./dom.js";

/** @import { LiveFigure } from "./figure.js" */
/** @import { Frame } from "./types.js" */

export class Challenges {
  /** @type {string | null} The one whose task the figure is showing. */
  #active = null;

  /** @param {LiveFigure} figure */
  constructor(figure) {
    this.figure = figure;
  }

  /** @param {string} id */
  begin(id) {
    const { figure } = this;
    this.#active = id;
    figure.notify("Challenge: ", one(document, `#${CSS.escape(id)} .task`));
    figure.visit(figure.manifest.challenges[id].start);
  }

  /** @param {Frame} frame */
  check({ single, flags }) {
    for (const [id, { flag }] of Object.entries(this.figure.manifest.challenges)) {
      const card = document.getElementById(id);
      if (!card || !(flag ? flags[flag] : single[`challenge:${id}`])) continue;
      card.dataset.solved = "true";
      one(card, ".status").textContent = "Solved";
      if (id !== this.#active) continue;
      this.#active = null;
      const back = Object.assign(document.createElement("a"), { href: `#${id}`, textContent: "Back to the challenge" });
      this.figure.notify("✓ Solved. ", one(card, ".answer")).append(" ", back);
    }
  }
}

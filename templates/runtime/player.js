// Play, pause, step and reset for a slider.

import { all, clamp, onClick } from "./dom.js";
import { say } from "./words.js";

/** @import { LiveFigure } from "./figure.js" */

/** Early steps change the most, so they get the most time. @param {number} position @param {number} length */
const pause = (position, length) => (length <= 16 ? 800 : Math.max(4000 / length, 500 / (1 + position / 5)));

export class Player {
  /** @type {HTMLElement | null} The pressed play button. */
  playing = null;
  #turn = 0;

  /** @param {LiveFigure} figure */
  constructor(figure) {
    this.figure = figure;
    for (const group of all(figure.element, "[data-player]")) {
      const name = group.dataset.player ?? "";
      onClick(group, "button", (button) => {
        const last = figure.control(name).values.length - 1;
        const move = button.dataset.move;
        if (move === "play") return button === this.playing ? figure.change({}) : this.#play(button, name, last);
        return figure.change({ [name]: move === "reset" ? 0 : clamp(figure.state[name] + Number(move), 0, last) });
      });
    }
  }

  /** @param {HTMLElement} button @param {string} name @param {number} last */
  async #play(button, name, last) {
    this.stop();
    const { figure } = this;
    const turn = this.#turn;
    this.playing = button;
    button.ariaLabel = button.title = say("pause");
    button.dataset.playing = "";
    let position = figure.state[name] === last ? 0 : figure.state[name] + 1;
    for (; position < last; position++) {
      const rest = new Promise((resolve) => setTimeout(resolve, pause(position, last + 1)));
      await Promise.all([figure.show({ [name]: position }), rest]);
      if (turn !== this.#turn) return;
    }
    figure.change({ [name]: last });
  }

  stop() {
    this.#turn++;
    if (this.playing) this.playing.ariaLabel = this.playing.title = say("play");
    this.playing?.removeAttribute("data-playing");
    this.playing = null;
  }
}

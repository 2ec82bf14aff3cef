// Zooming and panning a chart's x and y scales.

import { clamp } from "./dom.js";

/** @import { Chart } from "./chart.js" */
/** @import { LiveFigure } from "./figure.js" */
/** @import { Spot } from "./pointer.js" */
/** @import { Gesture } from "./tools.js" */
/** @import { Window } from "./types.js" */

const MOST_ZOOM = 1000;

export class Zoom {
  #level = 1;

  /** @param {Chart} chart @param {LiveFigure} figure */
  constructor(chart, figure) {
    this.chart = chart;
    this.figure = figure;
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.by(Math.exp(clamp(event.deltaY, -30, 30) / 100), chart.locate(event));
    };
    figure.onReplace.push(() => this.#aim(null));
    chart.box.addEventListener("wheel", wheel, { passive: false });
  }

  /** @returns {Window} */
  get #window() {
    return this.figure.input.view ?? { x: this.chart.scale("x").domain(), y: this.chart.scale("y").domain() };
  }

  /** @param {Window | null} window */
  #aim(window) {
    this.chart.view?.signal("$x_window", window?.x ?? null).signal("$y_window", window?.y ?? null);
    this.figure.input.view = window;
    if (!window) this.#level = 1;
  }

  /** @param {Window | null} window */
  #look(window) {
    this.#aim(window);
    this.figure.show({});
  }

  /** @param {Window} from @param {(end: number, axis: "x" | "y") => number} move */
  #moveEnds({ x, y }, move) {
    this.#look({ x: [move(x[0], "x"), move(x[1], "x")], y: [move(y[0], "y"), move(y[1], "y")] });
  }

  /** @param {number} factor How much wider the window gets. @param {Spot} [spot] What stays put; by default the middle. */
  by(factor, spot) {
    if (Math.abs(Math.log(this.#level * factor)) > Math.log(MOST_ZOOM)) return;
    this.#level *= factor;
    const window = this.#window;
    this.#moveEnds(window, (end, axis) => {
      const fixed = spot ? this.chart.scale(axis).invert(spot[axis]) : (window[axis][0] + window[axis][1]) / 2;
      return fixed + (end - fixed) * factor;
    });
  }

  reset() {
    this.#look(null);
  }

  /** @param {Spot} start @returns {Gesture} */
  pan(start) {
    const window = this.#window;
    const [x, y] = [this.chart.scale("x"), this.chart.scale("y")];
    const perPixel = { x: x.invert(1) - x.invert(0), y: y.invert(1) - y.invert(0) };
    return { move: (to) => this.#moveEnds(window, (end, axis) => end - (to[axis] - start[axis]) * perPixel[axis]) };
  }
}

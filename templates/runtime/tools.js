// What each tool makes of a gesture. A tool is pressed at a spot and returns what to do as it moves and lifts.

import { say } from "./words.js";

/** @import { Chart } from "./chart.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Spot } from "./pointer.js" */
/** @import { EditorSettings, Row } from "./types.js" */
/** @typedef {{move: (spot: Spot) => void, lift?: () => boolean, done?: boolean}} Gesture `lift` gives whether it counts. */

const GRAB = 16;
const PAINT_SPACING = 14;
const STROKE_SPACING = 3;
const SHORTEST_STROKE = 8;
const UPRIGHT = 0.06;

export class Tools {
  /** @param {Chart} chart @param {Edits} edits @param {EditorSettings} settings @param {(text: string) => void} tell */
  constructor(chart, edits, settings, tell) {
    this.chart = chart;
    this.edits = edits;
    this.settings = settings;
    this.tell = tell;
  }

  /** Whether a spot is on the plot. What is outside is not data. @param {Spot} spot */
  isInside({ x, y }) {
    return x >= 0 && y >= 0 && x <= (this.chart.view?.width() ?? 0) && y <= (this.chart.view?.height() ?? 0);
  }

  /** Rounded to a small part of a pixel, which keeps a shared link short. @param {Spot} spot */
  #point(spot) {
    const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const [value, next] = [spot[axis], spot[axis] + 1].map((pixels) => Number(this.chart.scale(axis).invert(pixels)));
      return Number(value.toFixed(Math.max(0, Math.min(100, 1 - Math.floor(Math.log10(Math.abs(next - value)))))));
    });
    return { x, y };
  }

  /** @param {Row} row @param {Spot} spot */
  #distance(row, { x, y }) {
    return Math.hypot(this.chart.scale("x")(row.x) - x, this.chart.scale("y")(row.y) - y);
  }

  /** The index of the nearest row within reach, or -1. @param {Spot} spot @param {number} reach */
  nearest(spot, reach) {
    const distances = this.edits.rows.map((row) => this.#distance(row, spot));
    return distances.indexOf(Math.min(reach, ...distances));
  }

  /** @param {Spot} spot @param {Row} fields */
  #add(spot, fields) {
    if (!this.isInside(spot)) return;
    if (this.edits.rows.length < this.settings.limit) this.edits.rows = [...this.edits.rows, { ...this.#point(spot), ...fields }];
    else this.tell(say("too_many_points", { limit: this.settings.limit }));
  }

  /** @param {Spot} spot @param {Row} fields @returns {Gesture} */
  points(spot, fields) {
    const { edits } = this;
    const found = this.nearest(spot, GRAB);
    const index = found < 0 ? edits.rows.length : found;
    if (found < 0) this.#add(spot, fields);
    return {
      done: found < 0,
      move: (to) => {
        if (this.isInside(to)) edits.rows = edits.rows.map((row, at) => (at === index ? { ...row, ...this.#point(to) } : row));
      },
    };
  }

  /** @param {Spot} spot @param {Row} fields @returns {Gesture} */
  paint(spot, fields) {
    this.#add(spot, fields);
    return { move: spaced(spot, PAINT_SPACING, (to) => this.#add(to, fields)) };
  }

  /** @param {Spot} spot @param {Row} fields @returns {Gesture} */
  stroke(spot, fields) {
    const { edits, settings } = this;
    // The reader's first stroke starts a sketch of their own, without the example.
    const earlier = edits.own ?? [];
    /** @type {Row[]} */
    let drawn = [];
    let stroke = Math.max(0, ...earlier.map((row) => row.stroke ?? 0)) + 1;
    const isStroke = () => drawn.some((row) => this.#distance(row, spot) >= SHORTEST_STROKE);
    /** @param {Spot} to */
    const extend = (to) => {
      // A long scribble is thinned, so that the pen never runs dry.
      if (drawn.length >= settings.limit) drawn = drawn.filter((_, at) => at % 2);
      if (this.isInside(to)) drawn = [...drawn, { ...this.#point(to), ...fields, stroke }];
      else if (drawn.at(-1)?.stroke === stroke) stroke++;
      if (isStroke()) edits.rows = [...earlier, ...drawn];
    };
    extend(spot);
    return {
      move: spaced(spot, STROKE_SPACING, extend),
      lift: () => {
        const strokes = [...new Set(earlier.map((row) => row.stroke))].map((number) => earlier.filter((row) => row.stroke === number));
        const kept = strokes.filter((rows) => !this.#replaces(drawn, rows));
        while (kept.flat().length + drawn.length > 2 * settings.limit) kept.shift();
        edits.rows = [...kept.flat(), ...drawn];
        return isStroke();
      },
    };
  }

  /**
   * Whether two strokes share half of the narrower one's x range. An upright one, such as a step's riser,
   * replaces nothing, and gives way only to a stroke that runs well past it on both sides.
   * @param {Row[]} fresh @param {Row[]} old
   */
  #replaces(fresh, old) {
    const [a, b] = [fresh, old].map((rows) => rows.map(({ x }) => this.chart.scale("x")(x))).map((xs) => [Math.min(...xs), Math.max(...xs)]);
    const narrow = UPRIGHT * (this.chart.view?.width() ?? 0);
    if (b[1] - b[0] < narrow) return a[0] < b[0] - narrow && a[1] > b[1] + narrow;
    return a[1] - a[0] >= narrow && Math.min(a[1], b[1]) - Math.max(a[0], b[0]) >= Math.min(a[1] - a[0], b[1] - b[0]) / 2;
  }

  /** @param {Spot} spot @returns {Gesture} */
  erase(spot) {
    /** @param {Spot} to */
    const move = (to) => {
      if (this.nearest(to, GRAB) >= 0) this.edits.rows = this.edits.rows.filter((row) => this.#distance(row, to) > GRAB);
    };
    move(spot);
    return { move };
  }
}

/** Acts once the pointer is far enough from where it last did. @param {Spot} last @param {number} spacing @param {(spot: Spot) => void} act */
function spaced(last, spacing, act) {
  return (/** @type {Spot} */ spot) => {
    if (Math.hypot(spot.x - last.x, spot.y - last.y) >= spacing) act((last = spot));
  };
}

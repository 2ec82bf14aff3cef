// What each tool makes of a gesture. A tool is pressed at a spot and returns what to do as it moves and lifts.

import { clamp } from "./dom.js";

/** @import { Chart } from "./chart.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Spot } from "./pointer.js" */
/** @import { EditorSettings, Row } from "./types.js" */
/** @typedef {{move: (spot: Spot) => void, lift?: () => void, done?: boolean}} Gesture */

const GRAB = 16;
const PAINT_SPACING = 14;
const STROKE_SPACING = 3;

export class Tools {
  /** @param {Chart} chart @param {Edits} edits @param {EditorSettings} settings @param {(text: string) => void} say */
  constructor(chart, edits, settings, say) {
    this.chart = chart;
    this.edits = edits;
    this.settings = settings;
    this.say = say;
  }

  /** @param {Spot} spot */
  #point({ x, y }) {
    const { chart } = this;
    return {
      x: chart.scale("x").invert(clamp(x, 0, chart.view?.width() ?? 0)),
      y: chart.scale("y").invert(clamp(y, 0, chart.view?.height() ?? 0)),
    };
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

  /** @param {Spot} spot @param {Row} fields @param {Row[]} counted The rows that count towards the limit. */
  #add(spot, fields, counted = this.edits.rows) {
    if (counted.length < this.settings.limit) this.edits.rows = [...this.edits.rows, { ...this.#point(spot), ...fields }];
    else this.say(`This figure holds at most ${this.settings.limit} points. Remove some to add more.`);
  }

  /** @param {Spot} spot @param {Row} fields @returns {Gesture} */
  points(spot, fields) {
    const { edits } = this;
    const found = this.nearest(spot, GRAB);
    const index = found < 0 ? edits.rows.length : found;
    if (found < 0) this.#add(spot, fields);
    return {
      done: found < 0,
      move: (to) => (edits.rows = edits.rows.map((row, at) => (at === index ? { ...row, ...this.#point(to) } : row))),
    };
  }

  /** @param {Spot} spot @param {Row} fields @returns {Gesture} */
  paint(spot, fields) {
    this.#add(spot, fields);
    return { move: spaced(spot, PAINT_SPACING, (to) => this.#add(to, fields)) };
  }

  /** @param {Spot} spot @param {Row} fields @returns {Gesture} */
  stroke(spot, fields) {
    const { edits } = this;
    const stroke = Math.max(0, ...edits.rows.map((row) => row.stroke ?? 0)) + 1;
    const own = () => edits.rows.filter((row) => row.stroke === stroke);
    /** @param {Spot} to */
    const extend = (to) => {
      // A long scribble is thinned, so that the pen never runs dry.
      if (own().length >= this.settings.limit) edits.rows = edits.rows.filter((row, at) => row.stroke !== stroke || at % 2);
      this.#add(to, { ...fields, stroke }, own());
    };
    extend(spot);
    return {
      move: spaced(spot, STROKE_SPACING, extend),
      lift: () => {
        const drawn = own();
        const earlier = [...Map.groupBy(edits.rows, (row) => row.stroke).values()].slice(0, -1);
        const kept = earlier.filter((rows) => !overlaps(rows, drawn));
        while (kept.flat().length + drawn.length > 2 * this.settings.limit) kept.shift();
        edits.rows = [...kept.flat(), ...drawn];
      },
    };
  }

  /** @param {Spot} spot @returns {Gesture} */
  erase(spot) {
    /** @param {Spot} to */
    const move = (to) => (this.edits.rows = this.edits.rows.filter((row) => this.#distance(row, to) > GRAB));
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

/** Whether two strokes share at least half of the narrower one's x range. @param {Row[]} one @param {Row[]} other */
function overlaps(one, other) {
  const [a, b] = [one, other].map((rows) => rows.map(({ x }) => x)).map((xs) => [Math.min(...xs), Math.max(...xs)]);
  return Math.min(a[1], b[1]) - Math.max(a[0], b[0]) >= Math.min(a[1] - a[0], b[1] - b[0]) / 2;
}

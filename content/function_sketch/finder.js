// From strokes to a ranked list of equations.

import { equation } from "./equation.js";
import { compile } from "./formula.js";
import { print } from "./print.js";
import { rank, search } from "./search.js";
import { sample } from "./sketch.js";

/** @typedef {import("./formula.js").Tree} Tree */
/** @typedef {import("./search.js").Family} Family */
/** @typedef {{families: Family[]}} Catalogue */
/** @typedef {{name: string, size: number, error: number, tree: Tree, text: string, math: string}} Match */

// A best error above this share of the view is no likeness.
const POOR = 0.035;
const CURVE_POINTS = 480;

/**
 * Fits every family once. `best` then ranks them at any price without fitting again.
 * @param {Catalogue} catalogue
 * @param {import("./sketch.js").Point[][]} strokes
 * @param {import("./sketch.js").View} view
 * @returns {{remark: string, best: (price: number, count: number) => Match[]}}
 */
export function find({ families }, strokes, view) {
  const sketch = sample(strokes, view);
  if (typeof sketch === "string") return { remark: sketch, best: () => [] };
  const fits = search(families, sketch);
  const poor = fits.every(({ error }) => error > POOR / (sketch.doublesBack ? 2 : 1));
  if (poor && sketch.doublesBack) {
    const remark = "That doubles back, so one x has several values of y. Draw from one side to the other.";
    return { remark, best: () => [] };
  }
  /** @type {Map<import("./search.js").Fit, ReturnType<typeof equation>>} */
  const equations = new Map();
  return {
    remark: poor ? "No family follows this sketch closely. These come nearest." : "",
    best(price, count) {
      const matches = [];
      for (const fit of rank(fits, price)) {
        if (!equations.has(fit)) equations.set(fit, equation(fit, sketch));
        const found = equations.get(fit);
        if (!found) continue;
        const { name, size } = fit.family;
        matches.push({ name, size, ...found, ...print(found.tree) });
        if (matches.length === count) break;
      }
      return matches;
    },
  };
}

/**
 * Points along an equation's curve, across the view. A null y is a gap: a pole, or outside the domain.
 * `far` points are not drawn, as a browser drops a whole line if one of its points is too far off the screen.
 * @param {Tree} tree @param {number[]} across @param {number[]} up
 * @returns {{x: number, y: number | null, far: boolean}[]}
 */
export function trace(tree, [left, right], [bottom, top]) {
  const x = Float64Array.from(
    { length: CURVE_POINTS },
    (_, i) => left + ((right - left) * i) / (CURVE_POINTS - 1),
  );
  const y = compile(tree, x)({});
  const height = top - bottom;
  return [...y].flatMap((value, i) => {
    if (!Number.isFinite(value)) return [{ x: x[i], y: null, far: false }];
    const point = { x: x[i], y: value, far: Math.abs(value - bottom) > 100 * height };
    const [low, high] = [Math.min(value, y[i - 1]), Math.max(value, y[i - 1])];
    const leaps = high - low > height && low < top && high > bottom;
    return leaps ? [{ x: (x[i - 1] + x[i]) / 2, y: null, far: false }, point] : [point];
  });
}

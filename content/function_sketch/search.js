// Fits every family to a sketch, and ranks the fits.

import { projector } from "./projection.js";
import { descend } from "./simplex.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/** @typedef {import("./formula.js").Values} Values */
/** @typedef {{letter: string, unit: string, knots: number[]}} Grid */
/**
 * @typedef {object} Family
 * @property {string} name
 * @property {number} size The number of parameters.
 * @property {import("./projection.js").Term[]} terms
 * @property {Grid[]} grids
 * @property {string[]} essential Coefficients without which the family is just a simpler one.
 */
/** @typedef {{family: Family, values: Values, error: number}} Fit */

// A miss this small, in views, is two or three pixels: beating it earns a family next to nothing.
export const GRAIN = 0.005;

/** @type {Record<string, (value: number, sketch: Sketch, values: Values) => number>} */
const UNITS = {
  place: (value, { centre, half }) => centre + value * half,
  width: (value, { half }) => value * half,
  rate: (value, { half }) => value / half,
  square: (value, { half }) => (value * half) ** 2,
  tightness: (value, { half }) => (value * half) ** -2,
  lag: (value, { centre }, { k }) => centre + value / k,
  number: (value) => value,
};

/** The value at a fractional index, within limits. @param {number[]} knots @param {number} index */
function interpolate(knots, index) {
  const within = Math.max(0, Math.min(index, knots.length - 1));
  const below = Math.min(Math.floor(within), knots.length - 2);
  return knots[below] + (within - below) * (knots[below + 1] - knots[below]);
}

/** Every combination of the grids' starting knots, as indices. @param {Grid[]} grids */
function starts(grids) {
  return grids.reduce(
    (combinations, { knots }) => combinations.flatMap((at) => knots.slice(2).map((_, i) => [...at, i + 1])),
    /** @type {number[][]} */ ([[]]),
  );
}

/**
 * One family's search, begun: the grid is tried, and its best point briefly refined.
 * @param {Family} family @param {Sketch} sketch
 */
function begin(family, sketch) {
  const project = projector(family.terms, sketch);
  /** @type {Values} */
  const values = { m: sketch.origin };
  /** @param {number[]} at */
  const cost = (at) => {
    for (let i = 0; i < at.length; i++) {
      const { letter, unit, knots } = family.grids[i];
      values[letter] = UNITS[unit](interpolate(knots, at[i]), sketch, values);
    }
    return project(values);
  };
  const tried = starts(family.grids).map((at) => ({ at, cost: cost(at) }));
  const [first, ...others] = tried.sort((a, b) => (a.cost < b.cost ? -1 : 1));
  let best = others.length ? descend(cost, first, 0.5, 6 * first.at.length) : first;
  return {
    error: best.cost,
    /** @param {boolean} thorough @returns {Fit} */
    finish(thorough) {
      if (thorough && others.length) {
        for (const other of others.slice(0, 2)) {
          const rival = descend(cost, other, -0.5, 6 * first.at.length);
          if (rival.cost < best.cost) best = rival;
        }
        best = descend(cost, best, 0.15, 30 * first.at.length);
      }
      return { family, error: cost(best.at), values };
    },
  };
}

/**
 * The best fit of each family that has one.
 * @param {Family[]} families @param {Sketch} sketch
 */
export function search(families, sketch) {
  const begun = families.map((family) => begin(family, sketch));
  // Only a family that few others of its size or less have beaten can reach the list, at any price.
  const rivals = (/** @type {number} */ i) =>
    begun.filter(({ error }, j) => error < begun[i].error && families[j].size <= families[i].size).length;
  return begun.map(({ finish }, i) => finish(rivals(i) < 8)).filter(({ error }) => error < Infinity);
}

/**
 * The fits, best first, when each parameter multiplies a fit's error by 1 + `price`.
 * @param {Fit[]} fits @param {number} price
 */
export function rank(fits, price) {
  const score = (/** @type {Fit} */ fit) => Math.hypot(fit.error, GRAIN) * (1 + price) ** fit.family.size;
  return [...fits].sort((a, b) => score(a) - score(b));
}

// Least squares for the numbers that enter a formula linearly: coefficients, and the phases of sine waves.

import { compile } from "./formula.js";

/** @typedef {import("./formula.js").Values} Values */
/** @typedef {{tree: import("./formula.js").Tree, coefficient: string, phase: string | null}} Term */

/** @param {Float64Array} a @param {Float64Array} b */
function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** @param {Float64Array} from @param {number} factor @param {Float64Array} what */
function remove(from, factor, what) {
  for (let i = 0; i < from.length; i++) from[i] -= factor * what[i];
}

/** @param {Float64Array} out @param {Float64Array} a @param {Float64Array} weight */
function weigh(out, a, weight) {
  for (let i = 0; i < out.length; i++) out[i] = a[i] * weight[i];
}

/**
 * A function that sets the terms' linear numbers in `values` to the best ones and returns the error: the root
 * mean square of the weighted misses, or Infinity where the formula has no value. Letters in `held` stay put.
 * @param {Term[]} terms
 * @param {import("./sketch.js").Sketch} sketch
 * @returns {(values: Values, held?: string[]) => number}
 */
export function projector(terms, { x, y, weight }) {
  const curves = terms.map((term) => compile(term.tree, x));
  const most = terms.length + terms.filter((term) => term.phase).length;
  const columns = Array.from({ length: most + 1 }, () => new Float64Array(x.length));
  const miss = new Float64Array(x.length);
  const overlaps = new Float64Array(most * most);
  const lengths = new Float64Array(most);
  const amounts = new Float64Array(most);

  /** Modified Gram-Schmidt. A column that earlier ones span gets no share. @param {number} count */
  function solve(count) {
    for (let j = 0; j < count; j++) {
      const before = dot(columns[j], columns[j]);
      if (!(before < Infinity)) return Infinity;
      for (let i = 0; i < j; i++) {
        overlaps[i * most + j] = dot(columns[i], columns[j]) / lengths[i];
        remove(columns[j], overlaps[i * most + j], columns[i]);
      }
      const after = j ? dot(columns[j], columns[j]) : before;
      lengths[j] = after > 1e-14 * before ? after : Infinity;
      amounts[j] = dot(columns[j], miss) / lengths[j];
      remove(miss, amounts[j], columns[j]);
    }
    for (let j = count - 1; j > 0; j--) {
      for (let i = 0; i < j; i++) amounts[i] -= overlaps[i * most + j] * amounts[j];
    }
    const error = Math.sqrt(dot(miss, miss) / miss.length);
    return error < Infinity ? error : Infinity;
  }

  return (values, held = []) => {
    weigh(miss, y, weight);
    let count = 0;
    for (let t = 0; t < terms.length; t++) {
      const { coefficient, phase } = terms[t];
      if (held.includes(coefficient)) {
        weigh(columns[most], curves[t](values), weight);
        remove(miss, 1, columns[most]);
        continue;
      }
      values[coefficient] = 1;
      // A wave of any phase is a mix of two waves a quarter turn apart.
      if (phase && !held.includes(phase)) {
        values[phase] = Math.PI / 2;
        weigh(columns[count++], curves[t](values), weight);
        values[phase] = 0;
      }
      weigh(columns[count++], curves[t](values), weight);
    }
    const error = solve(count);
    for (let t = terms.length - 1; t >= 0; t--) {
      const { coefficient, phase } = terms[t];
      if (held.includes(coefficient)) continue;
      const amount = (values[coefficient] = amounts[--count]);
      if (phase && !held.includes(phase)) {
        const quarter = amounts[--count];
        // The coefficient takes the sign, so that a falling wave reads −sin(x), not sin(x + 3.14).
        values[phase] = amount ? Math.atan(quarter / amount) : Math.PI / 2;
        values[coefficient] = amount * Math.cos(values[phase]) + quarter * Math.sin(values[phase]);
      }
    }
    return error;
  };
}

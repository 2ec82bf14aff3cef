// Turns a fit into an equation that a person would write: short numbers, and nothing needless.

import { projector } from "./projection.js";
import { GRAIN } from "./search.js";

/** @typedef {import("./formula.js").Tree} Tree */
/** @typedef {import("./formula.js").Values} Values */
/** @typedef {import("./sketch.js").Sketch} Sketch */

// Rounding may add this share to the square of a fit's error: about 3% to the error.
const SLACK = 0.06;
// A place this many half-widths from the sketch's centre counts as its end.
const EDGE = 0.97;

/**
 * Gives each number in turn the fewest digits that keep the fit, letting the later ones make up for it.
 * @param {import("./search.js").Fit} fit @param {Sketch} sketch
 */
function shorten({ family, values: exact, error }, sketch) {
  const project = projector(family.terms, sketch);
  const values = { ...exact };
  const neverZero = family.grids
    .filter(({ unit }) => unit !== "place" && unit !== "lag")
    .map((g) => g.letter);
  const letters = [
    ...family.grids.map(({ letter }) => letter),
    ...family.terms.flatMap(({ phase }) => phase ?? []),
    ...family.terms.map(({ coefficient }) => coefficient),
  ];
  letters.forEach((letter, i) => {
    const held = letters.slice(0, i + 1);
    const limit = Math.sqrt(error ** 2 + ((error ** 2 + GRAIN ** 2) * SLACK * held.length) / letters.length);
    const value = values[letter];
    for (let digits = neverZero.includes(letter) ? 1 : 0; digits <= 17; digits++) {
      values[letter] = digits && Number(value.toPrecision(digits));
      if (project(values, held) <= limit) break;
    }
  });
  return { values, error: project(values, letters) };
}

/** @param {Tree} tree @returns {tree is ["negate", Tree]} */
const isNegative = (tree) => Array.isArray(tree) && tree[0] === "negate";

/** @param {Tree} tree @returns {Tree} */
const negate = (tree) => (isNegative(tree) ? tree[1] : tree === 0 ? 0 : ["negate", tree]);

/**
 * One operation on tidy operands, with signs moved outwards.
 * @param {string} name @param {Tree[]} operands @returns {Tree}
 */
function combine(name, operands) {
  const [a, b] = operands;
  if (name === "negate") return negate(a);
  if (name === "subtract") return combine("add", [a, negate(b)]);
  if (name === "add") {
    if (a === 0 || b === 0) return a || b;
    return isNegative(b) ? ["subtract", a, b[1]] : ["add", a, b];
  }
  if (name === "multiply" || name === "divide") {
    if (a === 0) return 0;
    if (isNegative(a)) return negate(combine(name, [a[1], b]));
    if (isNegative(b)) return negate(combine(name, [a, b[1]]));
  }
  if (name === "multiply" && a === 1) return b;
  if (name === "multiply" && typeof a === "number" && typeof b === "number") return a * b;
  if (name === "power" && b === 1) return a;
  return [name, ...operands];
}

/**
 * The tree with numbers for its letters, tidied.
 * @param {Tree} tree @param {Values} values @param {Sketch} sketch @returns {Tree}
 */
function fill(tree, values, sketch) {
  if (tree === "x" || typeof tree === "number") return tree;
  if (typeof tree === "string") return values[tree] < 0 ? negate(-values[tree]) : values[tree];
  const [name, ...operands] = tree;
  // A sketch on one side of c needs no bars: ln(x − c), not ln|x − c|.
  if (name === "abs" && operands[0][1] === "x") {
    const place = operands[0][2];
    const side = (sketch.centre - values[place]) / sketch.half;
    if (side > EDGE) return fill(operands[0], values, sketch);
    if (side < -EDGE) return fill(["subtract", place, "x"], values, sketch);
  }
  return combine(
    name,
    operands.map((operand) => fill(operand, values, sketch)),
  );
}

/**
 * The equation and its own error, or null if it is a simpler family in disguise, such as 0x² + 2x.
 * @param {import("./search.js").Fit} fit @param {Sketch} sketch
 */
export function equation(fit, sketch) {
  const { values, error } = shorten(fit, sketch);
  if (fit.family.essential.some((letter) => values[letter] === 0)) return null;
  const terms = fit.family.terms.map(({ tree }) => fill(tree, values, sketch));
  return { tree: terms.reduce((total, term) => combine("add", [total, term])), error };
}

// Evaluates formula trees over whole arrays. All families share these few loops, so the JIT warms up once.

/** @typedef {string | number | [string, ...any[]]} Tree A letter, a number, or [operation, ...operands]. */
/** @typedef {Record<string, number>} Values */

/** @type {Record<string, (out: Float64Array, a: Float64Array, b: Float64Array) => void>} */
const LOOPS = {
  add(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = a[i] + b[i];
  },
  subtract(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = a[i] - b[i];
  },
  negate(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = -a[i];
  },
  multiply(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = a[i] * b[i];
  },
  divide(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = a[i] / b[i];
  },
  power(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = b[i] === 2 ? a[i] * a[i] : a[i] ** b[i];
  },
  mod(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = a[i] - b[i] * Math.floor(a[i] / b[i]);
  },
  min(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = Math.min(a[i], b[i]);
  },
  max(out, a, b) {
    for (let i = 0; i < out.length; i++) out[i] = Math.max(a[i], b[i]);
  },
  ln(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.log(a[i]);
  },
  exp(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.exp(a[i]);
  },
  sqrt(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.sqrt(a[i]);
  },
  cbrt(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.cbrt(a[i]);
  },
  abs(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.abs(a[i]);
  },
  floor(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.floor(a[i]);
  },
  sign(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.sign(a[i]);
  },
  sin(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.sin(a[i]);
  },
  tan(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.tan(a[i]);
  },
  asin(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.asin(a[i]);
  },
  atan(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.atan(a[i]);
  },
  cosh(out, a) {
    for (let i = 0; i < out.length; i++) out[i] = Math.cosh(a[i]);
  },
};

/**
 * A function that gives the tree's value at every x. It reuses its result array.
 * @param {Tree} tree
 * @param {Float64Array} x
 * @returns {(values: Values) => Float64Array}
 */
export function compile(tree, x) {
  if (tree === "x") return () => x;
  const out = new Float64Array(x.length);
  if (!Array.isArray(tree)) {
    return (values) => {
      const value = typeof tree === "number" ? tree : values[tree];
      return Object.is(out[0], value) ? out : out.fill(value);
    };
  }
  const loop = LOOPS[tree[0]];
  if (!loop) throw new Error(`A formula cannot hold ${tree[0]}. Use one of: ${Object.keys(LOOPS).join(", ")}.`);
  const first = compile(tree[1], x);
  const second = compile(tree[2] ?? "x", x);
  return (values) => {
    loop(out, first(values), second(values));
    return out;
  };
}

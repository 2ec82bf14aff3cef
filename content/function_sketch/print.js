// Writes a tree of numbers as text to copy, or as MathML, in the notation that Python declares.

/** @typedef {import("./formula.js").Tree} Tree */
/** @typedef {Record<string, string[]>} Notation For each operation, its text and its MathML. */

// How tightly each operation holds together. Anything else is as tight as a number.
/** @type {Record<string, number>} */
const BINDING = { add: 1, subtract: 1, negate: 1, multiply: 2, divide: 2, power: 3 };
/** Operands that hold together less than this go in brackets. @type {Record<string, number[]>} */
const NEEDS = { subtract: [1, 2], negate: [2], multiply: [2, 2], divide: [2, 3], power: [4, 4] };

/** @param {number} number Not negative. */
function digits(number) {
  const scientific = number.toExponential().replace("+", "");
  return scientific.length + 2 < String(number).length ? scientific : String(number).replace("+", "");
}

/** @param {number} number Not negative. */
function mathNumber(number) {
  const [front, power] = digits(number).split("e");
  const tens = power && `<mo>×</mo><msup><mn>10</mn><mn>${power.replace("-", "−")}</mn></msup>`;
  return `<mn>${front}</mn>${tens ?? ""}`;
}

/** @param {Tree} tree @param {Notation} notation @param {boolean} math @returns {string} */
function write(tree, notation, math) {
  if (typeof tree === "string") return math ? `<mi>${tree}</mi>` : tree;
  if (typeof tree === "number") return math ? mathNumber(tree) : digits(tree);
  const [name, ...operands] = tree;
  return notation[name][Number(math)].replace(/\{(\d)\}/g, (_, i) => {
    const operand = operands[i];
    const needed = math && name === "divide" ? 0 : (NEEDS[name]?.[i] ?? 0);
    const loose = Array.isArray(operand) && BINDING[operand[0]] < needed;
    return write(loose ? ["group", operand] : operand, notation, math);
  });
}

/** Lets a sum wrap between its terms. @param {Tree} tree @returns {Tree} */
function breakable(tree) {
  const isSum = Array.isArray(tree) && (tree[0] === "add" || tree[0] === "subtract");
  return isSum ? [tree[0], ["breakable", breakable(tree[1])], tree[2]] : tree;
}

/** @param {Tree} tree @param {Notation} notation */
export function print(tree, notation) {
  /** @type {Tree} */
  const whole = ["equation", breakable(tree)];
  return { text: write(whole, notation, false), math: write(whole, notation, true) };
}

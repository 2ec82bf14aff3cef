// Writes a tree of numbers as text to copy, or as MathML.

/** @typedef {import("./formula.js").Tree} Tree */

/** @param {string} inside */
function fenced(inside, left = "(", right = ")") {
  const fence = (/** @type {string} */ sign) => `<mo stretchy="false" lspace="0" rspace="0">${sign}</mo>`;
  return `<mrow>${fence(left)}${inside}${fence(right)}</mrow>`;
}

/** @param {string} name */
function named(name, shown = name, operands = ["{0}"]) {
  const brackets = fenced(operands.join("<mo>,</mo>"));
  return [`${name}(${operands.join(", ")})`, `<mrow class="named"><mi>${shown}</mi>${brackets}</mrow>`];
}

/** For each operation, its text and its MathML. @type {Record<string, string[]>} */
const NOTATION = {
  equation: ["y = {0}", '<math displaystyle="true"><mi>y</mi><mo>=</mo>{0}</math>'],
  // MathML never wraps, so a long sum is set as one element a term.
  breakable: ["{0}", '{0}</math><wbr/><math displaystyle="true">'],
  add: ["{0} + {1}", '{0}<mo form="infix">+</mo>{1}'],
  subtract: ["{0} - {1}", '{0}<mo form="infix">−</mo>{1}'],
  negate: ["-{0}", '<mo form="prefix">−</mo>{0}'],
  multiply: ["{0}*{1}", "{0}{1}"],
  divide: ["{0}/{1}", "<mfrac><mrow>{0}</mrow><mrow>{1}</mrow></mfrac>"],
  power: ["{0}^{1}", "<msup><mrow>{0}</mrow><mrow>{1}</mrow></msup>"],
  group: ["({0})", fenced("{0}")],
  exp: ["exp({0})", "<msup><mi>e</mi><mrow>{0}</mrow></msup>"],
  sqrt: ["sqrt({0})", "<msqrt>{0}</msqrt>"],
  cbrt: ["cbrt({0})", "<mroot><mrow>{0}</mrow><mn>3</mn></mroot>"],
  abs: ["abs({0})", fenced("{0}", "|", "|")],
  floor: ["floor({0})", fenced("{0}", "⌊", "⌋")],
  asin: named("asin", "arcsin"),
  atan: named("atan", "arctan"),
  ...Object.fromEntries(["sin", "tan", "cosh", "ln", "sign"].map((name) => [name, named(name)])),
  ...Object.fromEntries(["min", "max", "mod"].map((name) => [name, named(name, name, ["{0}", "{1}"])])),
};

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

/** @param {Tree} tree @param {boolean} math @returns {string} */
function write(tree, math) {
  if (typeof tree === "string") return math ? `<mi>${tree}</mi>` : tree;
  if (typeof tree === "number") return math ? mathNumber(tree) : digits(tree);
  const [name, ...operands] = tree;
  return NOTATION[name][Number(math)].replace(/\{(\d)\}/g, (_, i) => {
    const operand = operands[i];
    const needed = math && name === "divide" ? 0 : (NEEDS[name]?.[i] ?? 0);
    const loose = Array.isArray(operand) && BINDING[operand[0]] < needed;
    return write(loose ? ["group", operand] : operand, math);
  });
}

/** Lets a sum wrap between its terms. @param {Tree} tree @returns {Tree} */
function breakable(tree) {
  const isSum = Array.isArray(tree) && (tree[0] === "add" || tree[0] === "subtract");
  return isSum ? [tree[0], ["breakable", breakable(tree[1])], tree[2]] : tree;
}

/** @param {Tree} tree */
export function print(tree) {
  /** @type {Tree} */
  const whole = ["equation", breakable(tree)];
  return { text: write(whole, false), math: write(whole, true) };
}

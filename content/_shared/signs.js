// Numbers and sums as text, with real minus signs.

/** A number to two decimals, with its sign even when positive. @param {number} value */
export function signed(value) {
  const size = Math.abs(value).toFixed(2);
  return (value < 0 && Number(size) ? "−" : "+") + size;
}

/** A sum such as "0.50 x − 1.20". @param {number[]} weights @param {string[]} names "" for a constant */
export function weightedSum(weights, names) {
  const terms = weights.map((weight, i) => `${signed(weight)}\u00a0${names[i]}`.trim());
  return terms.map((term, i) => (i ? `${term[0]}\u00a0${term.slice(1)}` : term.replace("+", ""))).join(" ");
}

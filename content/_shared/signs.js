// Numbers and sums as text, with real minus signs.

/** A number as shown, counted in its last decimal: 0.254 to two is 25. @param {number} value @param {number} decimals */
export const asShown = (value, decimals) => Math.round(Number(value.toFixed(decimals)) * 10 ** decimals);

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

/** Terms in hundredths that add up to their rounded total: the largest remainders go up. @param {number[]} terms */
export function addingUp(terms) {
  const floors = terms.map((term) => Math.floor(100 * term));
  const rests = terms.map((term, i) => 100 * term - floors[i]);
  const short = Math.round(rests.reduce((total, rest) => total + rest, 0));
  const raised = [...rests.keys()].sort((a, b) => rests[b] - rests[a]).slice(0, short);
  return floors.map((floor, i) => floor + Number(raised.includes(i)));
}

// Logistic regression by gradient descent. The weights belong to 1, x, y and, if there are six, x², xy, y².

/** @typedef {{x: number, y: number, label: number}} Point */

/** A run is stopped before its loss passes this, long before the numbers overflow. */
const HOPELESS = 1000;

/** @param {number} score */
export const sigmoid = (score) => 1 / (1 + Math.exp(-score));

/** The log-odds of class 1 at any place. @param {number[]} weights @returns {(x: number, y: number) => number} */
export function scorer([one, a, b, aa = 0, ab = 0, bb = 0]) {
  return (x, y) => one + x * (a + aa * x + ab * y) + y * (b + bb * y);
}

/**
 * The weights, penalised loss and accuracy at the start and after each step. A run that diverges is shorter.
 * @param {Point[]} points at least one
 * @param {number} terms 3 or 6
 * @param {number} size
 * @param {number} penalty
 * @param {number} steps
 */
export function descend(points, terms, size, penalty, steps) {
  const features = points.map(({ x, y }) => [1, x, y, x * x, x * y, y * y]);
  const run = [];
  let weights = Array.from({ length: terms }, () => 0);
  for (let step = 0; step <= steps; step++) {
    // The constant goes unpenalised: it only says which class is the commoner.
    const gradient = weights.map((weight, j) => (j ? penalty * weight : 0));
    let loss = gradient.reduce((sum, pull, j) => sum + (pull * weights[j]) / 2, 0);
    let right = 0;
    for (let i = 0; i < points.length; i++) {
      const { label } = points[i];
      let score = 0;
      for (let j = 0; j < terms; j++) score += weights[j] * features[i][j];
      // Written with e^−|score|, neither the loss nor the probability can overflow.
      const small = Math.exp(-Math.abs(score));
      loss += (Math.log1p(small) + Math.max(score, 0) - label * score) / points.length;
      const residual = label - (score > 0 ? 1 : small) / (1 + small);
      for (let j = 0; j < terms; j++) gradient[j] -= (residual * features[i][j]) / points.length;
      if (Number(score > 0) === label) right++;
    }
    if (loss > HOPELESS) break;
    run.push({ weights, loss, accuracy: right / points.length, steepness: Math.hypot(...gradient) });
    weights = weights.map((weight, j) => weight - size * gradient[j]);
  }
  return run;
}

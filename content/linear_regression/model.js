// Least squares, its loss surface and gradient descent. Five averages of the points decide all three.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{slope: number, intercept: number}} Line */

/** Below this variance, values count as all the same. */
const NO_SPREAD = 1e-12;
/** A run is stopped once its error passes this, long before the numbers overflow. */
export const HOPELESS = 1e6;

/** The best line, and the error of any other. @param {Point[]} points at least one */
export function leastSquares(points) {
  /** @param {(point: Point) => number} term */
  const mean = (term) => points.reduce((sum, point) => sum + term(point), 0) / points.length;
  const meanX = mean(({ x }) => x);
  const meanY = mean(({ y }) => y);
  const varianceX = mean(({ x }) => (x - meanX) ** 2);
  const varianceY = mean(({ y }) => (y - meanY) ** 2);
  const stacked = varianceX < NO_SPREAD;
  const slope = stacked ? 0 : mean(({ x, y }) => (x - meanX) * (y - meanY)) / varianceX;
  const intercept = meanY - slope * meanX;
  const error = mean(({ x, y }) => (y - slope * x - intercept) ** 2);

  /** How far a line passes above the points' centre. @param {Line} line */
  const lift = (line) => line.slope * meanX + line.intercept - meanY;
  // The largest eigenvalue of [[mean x², mean x], [mean x, 1]]: half the surface's sharpest curvature.
  const meanSquare = varianceX + meanX ** 2;
  const sharpest = (meanSquare + 1) / 2 + Math.hypot((meanSquare - 1) / 2, meanX);
  return {
    slope,
    intercept,
    error,
    stacked,
    explained: varianceY < NO_SPREAD ? null : Math.max(0, 1 - error / varianceY),
    /** Descent settles with any smaller step size. */
    limit: 1 / sharpest,
    /** @param {Line} line */
    errorOf: (line) => error + varianceX * (line.slope - slope) ** 2 + lift(line) ** 2,
    /** @param {Line} line @returns {Line} */
    gradient: (line) => ({
      slope: 2 * (varianceX * (line.slope - slope) + meanX * lift(line)),
      intercept: 2 * lift(line),
    }),
    /** The line at this angle round the ellipse whose error is radius² above the least. A stack's ellipses
     * are two endless straight lines, of which a long stretch is enough.
     * @param {number} radius @param {number} angle @returns {Line} */
    onContour(radius, angle) {
      const tilt = radius * Math.cos(angle) * (stacked ? 200 : 1 / Math.sqrt(varianceX));
      const rise = radius * (stacked ? (angle < Math.PI ? 1 : -1) : Math.sin(angle));
      return { slope: slope + tilt, intercept: intercept - tilt * meanX + rise };
    },
  };
}

/** @typedef {ReturnType<typeof leastSquares>} Fit */

/**
 * The start and the line after each step, with their errors.
 * @param {Fit} fit @param {Line} start @param {number} size @param {number} steps
 */
export function descend(fit, start, size, steps) {
  const path = [];
  let line = start;
  for (let step = 0; step <= steps; step++) {
    const error = fit.errorOf(line);
    path.push({ step, ...line, error });
    if (error > HOPELESS) break;
    const uphill = fit.gradient(line);
    line = { slope: line.slope - size * uphill.slope, intercept: line.intercept - size * uphill.intercept };
  }
  return path;
}

// Nelder-Mead descent. It needs no derivatives, which steps and corners do not have.

/** @typedef {{at: number[], cost: number}} Vertex */

/**
 * The lowest point found near `start`.
 * @param {(at: number[]) => number} cost
 * @param {Vertex} start
 * @param {number} reach The first step along each axis.
 * @param {number} steps
 * @returns {Vertex}
 */
export function descend(cost, start, reach, steps) {
  const last = start.at.length;
  /** @param {number[]} at */
  const visit = (at) => ({ at, cost: cost(at) });
  /** @param {number[]} from @param {number[]} to @param {number} share */
  const between = (from, to, share) => visit(from.map((value, i) => value + share * (to[i] - value)));
  /** @param {Vertex} a @param {Vertex} b */
  const byCost = (a, b) => (a.cost < b.cost ? -1 : 1);

  let simplex = [
    start,
    ...start.at.map((_, axis) => visit(start.at.map((v, i) => (i === axis ? v + reach : v)))),
  ];
  for (let step = 0; step < steps; step++) {
    simplex.sort(byCost);
    const [best, worst] = [simplex[0], simplex[last]];
    const middle = new Array(last).fill(0);
    let size = 0;
    for (let v = 0; v < last; v++) {
      for (let i = 0; i < last; i++) {
        middle[i] += simplex[v].at[i] / last;
        size = Math.max(size, Math.abs(simplex[v].at[i] - worst.at[i]));
      }
    }
    if (size < reach / 10 && worst.cost <= best.cost * 1.0005) break;
    const mirrored = between(middle, worst.at, -1);
    if (mirrored.cost < best.cost) {
      const further = between(middle, worst.at, -2);
      simplex[last] = further.cost < mirrored.cost ? further : mirrored;
    } else if (mirrored.cost < simplex[last - 1].cost) {
      simplex[last] = mirrored;
    } else {
      const nearer = between(middle, worst.at, mirrored.cost < worst.cost ? -0.5 : 0.5);
      if (nearer.cost < Math.min(worst.cost, mirrored.cost)) simplex[last] = nearer;
      else simplex = simplex.map((vertex, v) => (v ? between(best.at, vertex.at, 0.5) : best));
    }
  }
  return simplex.sort(byCost)[0];
}

// Turns pen strokes into weighted samples. Lengths are in views: 1 is the grid's width or height.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} View The size of the grid, in the reader's units. */
/**
 * @typedef {object} Sketch
 * @property {Float64Array} x
 * @property {Float64Array} y
 * @property {Float64Array} weight Turns a vertical miss into a distance across the stroke, in views.
 * @property {number} centre
 * @property {number} half Half of the sketch's width.
 * @property {number} origin A round x near the sketch, to count from.
 * @property {boolean} doublesBack
 */

export const SAMPLES = 96;
const SPECK = 0.03;
const LEAST_WEIGHT = 0.03;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {Point[]} points @param {"x" | "y"} axis */
function extent(points, axis) {
  let [low, high] = [Infinity, -Infinity];
  for (const point of points) {
    low = Math.min(low, point[axis]);
    high = Math.max(high, point[axis]);
  }
  return [low, high];
}

/** The distance travelled up to each point. @param {Point[]} stroke @param {View} view */
function distances(stroke, view) {
  let travelled = 0;
  return stroke.map(({ x, y }, i) => {
    const before = stroke[Math.max(i - 1, 0)];
    // Height counts for less, so that steep stretches leave enough samples for the rest.
    return (travelled += Math.hypot((x - before.x) / view.width, (0.4 * (y - before.y)) / view.height));
  });
}

/**
 * Evenly spaced points, so that drawing slowly gives a stretch no more say.
 * @param {Point[]} stroke @param {number[]} along @param {number} count
 */
function resample(stroke, along, count) {
  let next = 1;
  return Array.from({ length: count }, (_, i) => {
    const target = (along[along.length - 1] * (i + 0.5)) / count;
    while (along[next] < target) next++;
    const [from, to] = [stroke[next - 1], stroke[next]];
    const share = (target - along[next - 1]) / (along[next] - along[next - 1]);
    return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
  });
}

/** The cosine of the stroke's slope at each point. @param {Point[]} stroke @param {View} view */
function flatness(stroke, view) {
  return stroke.map((_, i) => {
    const [from, to] = [stroke[Math.max(i - 1, 0)], stroke[Math.min(i + 1, stroke.length - 1)]];
    const angle = Math.atan2((to.y - from.y) / view.height, Math.abs(to.x - from.x) / view.width);
    return Math.cos(angle);
  });
}

/**
 * Where a stroke is far steeper than elsewhere it is a jump, and near one a vertical miss says little.
 * @param {number[]} cosines
 */
function weights(cosines) {
  const jump = 0.2 * Math.max(...cosines);
  const damped = cosines.map((cosine, i) => {
    const steepest = Math.min(...cosines.slice(Math.max(i - 1, 0), i + 2));
    return Math.max(cosine * Math.min(1, steepest / jump), LEAST_WEIGHT);
  });
  // A tight zigzag lies near any curve drawn through it. It must not make them all look right.
  const typical = Math.sqrt(sum(damped.map((weight) => weight ** 2)) / damped.length);
  return damped.map((weight) => weight * Math.max(1, 0.4 / typical));
}

/** Sideways travel, ignoring tremors within `slack`. @param {Point[]} stroke @param {number} slack */
function travel(stroke, slack) {
  let [held, total] = [stroke[0]?.x, 0];
  for (const { x } of stroke) {
    const pulled = Math.max(x - slack, Math.min(held, x + slack));
    total += Math.abs(pulled - held);
    held = pulled;
  }
  return total && total + 2 * slack;
}

/** Whether a stroke is narrow and upright, like the riser of a step. @param {Point[]} stroke @param {View} view */
function isUpright(stroke, view) {
  const [left, right] = extent(stroke, "x");
  const [bottom, top] = extent(stroke, "y");
  return (right - left) / view.width < Math.min(1.5 * SPECK, (top - bottom) / view.height / 2);
}

/** A stroke without the tip that runs past a riser. @param {Point[]} stroke @param {Point[]} riser @param {View} view */
function stopAt(stroke, riser, view) {
  const jump = sum(extent(riser, "x")) / 2;
  const [left, right] = extent(stroke, "x");
  if (Math.min(jump - left, right - jump) > 2 * SPECK * view.width) return stroke;
  return stroke.filter(({ x }) => x < jump === (left + right) / 2 < jump);
}

/** Zero if it is near, or else a round number inside. @param {number} centre @param {number} half */
function roundOrigin(centre, half) {
  if (Math.abs(centre) <= 2 * half) return 0;
  const power = Math.floor(Math.log10(2 * half));
  return Number(`${Math.round(centre / 10 ** power)}e${power}`);
}

/**
 * The samples of a sketch, or a sentence that says why it has none.
 * @param {Point[][]} strokes
 * @param {View} view
 * @returns {Sketch | string}
 */
export function sample(strokes, view) {
  if (!strokes.some((stroke) => stroke.length)) return "Draw a curve on the grid.";
  // Beside other strokes an upright one marks a jump. It has no height of its own to fit.
  const upright = strokes.filter((stroke) => stroke.length && isUpright(stroke, view));
  const risers = upright.length < strokes.length ? upright : [];
  const curves = strokes
    .filter((stroke) => !risers.includes(stroke))
    .map((stroke) => risers.reduce((rest, riser) => stopAt(rest, riser, view), stroke));
  const measured = curves.map((stroke) => ({ stroke, along: distances(stroke, view) }));
  const length = sum(measured.map(({ along }) => along.at(-1) ?? 0));
  const even = measured.map(({ stroke, along }) =>
    resample(stroke, along, length && Math.round((SAMPLES * (along.at(-1) ?? 0)) / length)),
  );
  const points = even.flat();
  const [left, right] = extent(points, "x");
  const [bottom, top] = extent(points, "y");
  if (right - left < SPECK * view.width) {
    return top - bottom < 2 * SPECK * view.height
      ? "That is a dot, and every family passes through a dot. Draw a longer stroke."
      : "That is a vertical line: one x with many values of y. No function of x does that.";
  }
  const cosines = even.flatMap((stroke) => flatness(stroke, view));
  const sideways = even.map((stroke) => travel(stroke, (SPECK * view.width) / 2));
  const [centre, half] = [(left + right) / 2, (right - left) / 2];
  return {
    x: Float64Array.from(points, ({ x }) => x),
    y: Float64Array.from(points, ({ y }) => y),
    weight: Float64Array.from(weights(cosines), (weight) => weight / view.height),
    centre,
    half,
    origin: roundOrigin(centre, half),
    doublesBack: sum(sideways) > 1.25 * (right - left),
  };
}

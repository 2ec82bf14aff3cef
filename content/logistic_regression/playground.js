// Turns the reader's points into the playground's tables.

import { pieces } from "../_shared/boundary.js";
import { remember } from "../_shared/remember.js";
import { weightedSum } from "../_shared/signs.js";
import { descend, scorer, sigmoid } from "./model.js";

/** @typedef {import("./model.js").Point} Point */
/** @typedef {{steps: number, cells: number}} Settings `cells` lie along a side of the boundary's grid. */

/** Along a side of the map. */
export const PIXELS = 64;
/** The steepness below which descent has settled. */
const FLAT = 0.003;
/** @type {Record<string, string[]>} */
const TERMS = { linear: ["", "x₁", "x₂"], quadratic: ["", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²"] };
export const REMARKS = {
  empty: "There are no points. Choose a brush and paint some of each class.",
  alone: "With one class there is nothing to separate. Paint some of the other.",
  start: "All the weights start at zero, so every probability is one half.",
  descending: "The loss is still falling.",
  settled: "Descent has settled: more steps would change little.",
  separated: "The classes are separated. With no penalty, the weights will grow for ever.",
  overshooting: "Some steps overshoot and raise the loss. Try a smaller step size.",
  diverged: "Descent diverges, so the run is cut short. Lower the step size or the penalty.",
};

const train = remember((/** @type {Parameters<typeof descend>} */ ...given) => {
  const run = given[0].length ? descend(...given) : [];
  return { run, losses: run.map(({ loss }, step) => ({ step, loss })) };
});

/** @param {(x: number, y: number) => number} score @param {number} side */
function picture(score, side) {
  const centre = (/** @type {number} */ cell) => (2 * cell + 1) / side - 1;
  const values = new Float64Array(side * side);
  for (let i = 0; i < values.length; i++) {
    values[i] = sigmoid(score(centre(i % side), centre(Math.floor(i / side))));
  }
  return { width: side, height: side, values };
}

/**
 * Which remark fits.
 * @param {Point[]} points @param {ReturnType<typeof descend>} run
 * @param {Record<string, any>} state @param {Settings} settings
 */
function situation(points, run, { step, penalty }, { steps }) {
  if (!points.length) return "empty";
  if (run.length <= steps) return "diverged";
  if (points.every(({ label }) => label === points[0].label)) return "alone";
  if (run[step].accuracy === 1 && !penalty) return "separated";
  if (run[step].steepness < FLAT) return "settled";
  if (run.some(({ loss }, i) => i && loss > run[i - 1].loss + 1e-9)) return "overshooting";
  return step ? "descending" : "start";
}

/** @param {{state: Record<string, any>, tables: {points: Point[]}, data: Settings}} input */
export function update({ state, tables: { points }, data }) {
  const terms = TERMS[state.features];
  const { run, losses } = train(points, terms.length, state.size, state.penalty, data.steps);
  const step = Math.min(state.step, run.length - 1);
  const now = run.at(step);
  const weights = now?.weights ?? terms.map(() => 0);
  const score = scorer(weights);
  const status = situation(points, run, state, data);
  const accuracy = now?.accuracy ?? 0;
  // One wrong point among hundreds must not round to 100%.
  const percent = accuracy < 1 ? Math.min(99, Math.round(100 * accuracy)) : 100;
  const fairTrial = state.features === "quadratic" && !state.penalty && status === "settled";
  return {
    tables: {
      map: [{ picture: picture(score, PIXELS), left: -1, right: 1, bottom: -1, top: 1 }],
      boundary: pieces(score, data.cells),
      losses,
      now: now ? [losses[step]] : [],
    },
    readouts: {
      loss: now?.loss ?? null,
      accuracy: now ? `${percent}%` : null,
      length: Math.hypot(...weights.slice(1)),
      score: `F = ${weightedSum(weights, terms)}`,
      remark: REMARKS[status],
    },
    flags: {
      crossed: state.data === "xor" && status !== "alone" && points.length >= 40 && percent >= 90,
      stumped: fairTrial && points.length >= 20 && percent < 70,
    },
  };
}

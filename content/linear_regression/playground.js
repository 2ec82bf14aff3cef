// Turns the reader's points into the playground's tables.

import { remember } from "../_shared/remember.js";
import { asShown, weightedSum } from "../_shared/signs.js";
import { HOPELESS, descend, leastSquares } from "./model.js";

/** @typedef {import("./model.js").Point} Point */
/** @typedef {import("./model.js").Line} Line */
/** @typedef {import("./model.js").Fit} Fit */
/**
 * @typedef {object} Settings
 * @property {Record<"x" | "slope" | "intercept", number[]>} domains
 * @property {number} close how near the least error counts as arriving
 */

const RADII = Array.from({ length: 12 }, (_, ring) => 0.75 * (ring + 1));
const ANGLES = Array.from({ length: 16 }, (_, turn) => (Math.PI * turn) / 8);
/** @type {Record<string, string>} */
export const REMARKS = {
  empty: "There are no points. Press the first chart to add some.",
  single: "Any line through one point fits it exactly. The flat one is shown.",
  stacked: "The points share one x, so every slope fits equally well. The flat line is shown.",
  outside: "The best line lies beyond the edge of the map, and descent heads for it.",
  descending: "Descent is still on its way down.",
  arrived: "Descent has arrived: its line is as good as the best one.",
  bouncing: "The step size is exactly at the limit, so descent bounces for ever.",
  diverging: "The step size is over the limit, so descent diverges. Make it smaller.",
};

/** Two points on a line, closer together if it is steep: browsers are slow to dot a line a million pixels long.
 * @param {Line} line @param {number[]} domain */
function ends({ slope, intercept }, [left, right]) {
  const FAR = 40;
  return [left, right].map((edge) => {
    const height = slope * edge + intercept;
    const leavesAt = Math.abs(height) > FAR && slope ? (Math.sign(height) * FAR - intercept) / slope : edge;
    const x = Math.max(left, Math.min(right, leavesAt));
    return { x, y: slope * x + intercept };
  });
}

const study = remember((/** @type {Point[]} */ points, /** @type {Settings} */ settings) => {
  const fit = leastSquares(points);
  const { slope, intercept, error } = fit;
  const tables = {
    best_line: ends(fit, settings.domains.x),
    residuals: points.map(({ x, y }) => ({ x, y, fitted: slope * x + intercept })),
    bottom: [{ slope, intercept, error }],
    contours: RADII.flatMap((radius) =>
      ANGLES.map((angle, turn) => ({ radius, turn, ...fit.onContour(radius, angle) })),
    ),
  };
  return { fit, tables };
});

/**
 * Which remarks fit.
 * @param {Point[]} points @param {Fit} fit @param {number} size
 * @param {number} error descent's
 * @param {Settings} settings
 */
function situation(points, fit, size, error, { domains, close }) {
  /** @param {"slope" | "intercept"} axis */
  const shown = (axis) => domains[axis][0] <= fit[axis] && fit[axis] <= domains[axis][1];
  const notes = fit.stacked ? [points.length === 1 ? "single" : "stacked"] : [];
  if (size > fit.limit * (1 + 1e-9)) return [...notes, "diverging"];
  if (notes.length) return notes;
  if (!shown("slope") || !shown("intercept")) return ["outside"];
  if (asShown(error, 3) - asShown(fit.error, 3) <= asShown(close, 3)) return ["arrived"];
  return [size > fit.limit * (1 - 1e-9) ? "bouncing" : "descending"];
}

/** @param {{state: Record<string, any>, tables: {points: Point[]}, data: Settings}} input */
export function update({ state, tables: { points }, data }) {
  const start = { slope: state.slope, intercept: state.intercept };
  if (!points.length) {
    return {
      tables: { best_line: [], residuals: [], bottom: [], contours: [], path: [], current_line: [] },
      readouts: { line: null, r2: null, least: null, error: null, limit: null, remark: REMARKS.empty },
      flags: {},
    };
  }
  const { fit, tables } = study(points, data);
  const path = descend(fit, start, state.size, state.step);
  const now = path[path.length - 1];
  const notes = situation(points, fit, state.size, now.error, data);
  return {
    tables: {
      ...tables,
      path: path.map((row) => ({ ...row, last: row === now })),
      current_line: ends(now, data.domains.x),
    },
    readouts: {
      line: `ŷ = ${weightedSum([fit.slope, fit.intercept], ["x", ""])}`,
      r2: fit.explained,
      least: fit.error,
      error: now.error > HOPELESS ? "over a million" : now.error,
      // Rounded down, so that a step size that diverges is over the limit as shown.
      limit: Math.floor(1000 * fit.limit * (1 + 1e-9)) / 1000,
      remark: notes.map((name) => REMARKS[name]).join(" "),
    },
    flags: {
      tipped: state.data === "lever" && asShown(fit.slope, 2) < 0,
      tamed: points.length >= 5 && state.size >= 0.45 && state.step > 0 && notes.includes("arrived"),
    },
  };
}

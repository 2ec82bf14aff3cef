// Turns the strokes on the grid into the figure's tables.

import { find, trace } from "./finder.js";

/** @typedef {{x: number, y: number, stroke: number}} Row */
/** @typedef {ReturnType<typeof find>} Found */
/** @typedef {{x: number[], y: number[]}} Domain */

/** Fits are kept, so that the slider only ranks them again. @type {WeakMap<Row[], Found>} */
const fitted = new WeakMap();
/** The latest finished sketch's. @type {Found | undefined} */
let found;

/** @param {Row[]} rows @param {Domain} view @param {import("./finder.js").Catalogue} catalogue */
function fit(rows, view, catalogue) {
  const all = [...Map.groupBy(rows, (row) => row.stroke).values()];
  const inView = (/** @type {Row} */ { x, y }) =>
    x >= view.x[0] && x <= view.x[1] && y >= view.y[0] && y <= view.y[1];
  // A stroke that the reader has panned away from is no part of the new one.
  const strokes = all.filter((stroke) => stroke === all.at(-1) || stroke.some(inView));
  // A sketch that has outgrown the view, after zooming in, is judged at its own size.
  const size = (/** @type {"x" | "y"} */ axis) => {
    const places = strokes.flat().map((row) => row[axis]);
    return Math.max(view[axis][1] - view[axis][0], Math.max(...places) - Math.min(...places));
  };
  return find(catalogue, strokes, { width: size("x"), height: size("y") });
}

/** @param {string} template @param {import("./finder.js").Match} match */
function entry(template, { name, size, error, math }) {
  /** @type {Record<string, string | number>} */
  const blanks = { name, size, miss: (100 * error).toFixed(1), math };
  return template.replace(/\{(\w+)\}/g, (_, blank) => String(blanks[blank]));
}

/** @param {import("../../templates/runtime/types.js").Input} input */
export function update({ state, tables, data, editing, view }) {
  const rows = /** @type {Row[]} */ (tables.pen);
  // The example is stroke 0. It makes way for the reader's first.
  const own = rows.filter((row) => row.stroke !== 0);
  const pen = own.length ? own : rows;
  const domain = view ?? data.view;
  if (!editing) fitted.set(rows, (found = fitted.get(rows) ?? fit(pen, domain, data.catalogue)));
  const matches = found?.best(Number(state.price) / 100, data.places) ?? [];
  const shown = matches[Math.min(Number(state.overlay), matches.length) - 1];
  const winner = matches[0]?.name;
  return {
    tables: {
      pen: pen.length < rows.length ? pen : rows,
      curve: shown && !editing ? trace(shown.tree, domain.x, domain.y) : [],
      matches: matches.map((match, i) => ({
        place: i + 1,
        entry: entry(data.entry, match),
        text: match.text,
        shown: match === shown,
      })),
    },
    readouts: { verdict: found?.remark || `Best match: ${winner}.` },
    flags: {
      overfitted: state.example === "Slope" && !own.length && matches.length > 0 && winner !== "Line",
      logistic: winner === "Logistic",
      reciprocal: winner === "Reciprocal" && own.some((row) => row.stroke !== own[0].stroke),
    },
  };
}

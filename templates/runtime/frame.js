// Gathers what a state shows: the baked rows, the reader's edits, and what the page's script makes of them.

import { paintValues } from "./raster.js";

/** @import { Edits } from "./edits.js" */
/** @import { Tables } from "./tables.js" */
/** @import { Frame, Manifest, Row, State, Table, Window } from "./types.js" */

export const SINGLE_VALUES = "$values";

/**
 * @param {Manifest} manifest
 * @param {Tables} baked
 * @param {State} state
 * @param {{edits: Map<string, Edits>, editing: boolean, view: Window | null}} input
 * @returns {Frame}
 */
export function composeFrame(manifest, baked, state, input) {
  const values = Object.fromEntries(manifest.controls.map(({ name, values }) => [name, values[state[name]]]));
  /** @type {Record<string, Row[]>} */
  const tables = {};
  for (const name of manifest.drawn) {
    const rows = baked.rows(name, state);
    tables[name] = input.edits.get(name)?.over(rows) ?? rows;
  }
  const single = { ...tables[SINGLE_VALUES][0] };
  const { script, module } = manifest;
  if (!script || !module) return { values, tables, single, flags: {} };

  const given = Object.fromEntries(Object.entries(script.tables).map(([own, name]) => [own, tables[name]]));
  const output = module.update({ state: values, tables: given, data: script.data, editing: input.editing, view: input.view });
  for (const [own, rows] of Object.entries(output.tables ?? {})) {
    const name = script.tables[own];
    if (!name) throw new Error(`The script returned the table “${own}”. Add it to Script(...).`);
    tables[name] = withPictures(rows, manifest.tables[name]);
  }
  for (const [name, value] of Object.entries(output.readouts ?? {})) single[`readout:${name}`] = value;
  return { values, tables, single, flags: output.flags ?? {} };
}

/** @param {Row[]} rows @param {Table} table */
function withPictures(rows, { columns }) {
  return Object.entries(columns).reduce(
    (painted, [field, { palette }]) =>
      palette
        ? painted.map((row) => (row[field]?.values ? { ...row, [field]: paintValues(row[field], palette) } : row))
        : painted,
    rows,
  );
}

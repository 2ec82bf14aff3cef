// Selects a table's rows for a state out of the shards.

import { product } from "./codec.js";
import { paint } from "./raster.js";
import { Shards } from "./shards.js";
import { say } from "./words.js";

/** @import { Shard } from "./shards.js" */
/** @import { Column, Manifest, Row, State, Table } from "./types.js" */

export class Tables {
  /** @type {Map<string, {key: string, rows: Row[]}>} */
  #latest = new Map();

  /** @param {Manifest} manifest */
  constructor({ groups, tables }) {
    this.tables = tables;
    this.shards = new Shards(groups);
  }

  /** The groups of shards that these tables read. @param {string[]} names */
  groups(names) {
    return [...new Set(names.flatMap((name) => columnsOf(this.tables[name]).map(({ group }) => group)))];
  }

  /** The controls and row axes that a table's columns run along. @param {string} name */
  axes(name) {
    return columnsOf(this.tables[name]).flatMap(({ axes }) => axes);
  }

  /**
   * The same array is returned until a control that the table depends on moves.
   * @param {string} name
   * @param {State} state Its shards must have arrived.
   */
  rows(name, state) {
    const table = this.tables[name];
    const key = this.axes(name).map((axis) => state[axis]).join();
    const latest = this.#latest.get(name);
    if (latest?.key === key) return latest.rows;
    /** @type {Row[]} */
    let rows = Array.from({ length: product(table.shape) }, () => ({}));
    for (const [field, column] of Object.entries(table.columns)) {
      this.#cells(column, table.shape, state).forEach((cell, index) => (rows[index][field] = cell));
    }
    if (table.where) {
      const kept = this.#cells(table.where, table.shape, state);
      rows = rows.filter((_, index) => kept[index]);
    }
    this.#latest.set(name, { key, rows });
    return rows;
  }

  /** @param {Column} column @param {number[]} rowShape @param {State} state */
  #cells({ group, array, axes, scale, gap, labels, palette }, rowShape, state) {
    const { arrays, corner, shapes } = /** @type {Shard} */ (this.shards.get(group, state));
    const [codes, shape] = [arrays[array], shapes[array]];
    const strides = axes.map((_, position) => product(shape.slice(position + 1)));
    let offsets = [0];
    axes.forEach((axis, position) => {
      if (typeof axis === "string") offsets[0] += (state[axis] - (corner[position] ?? 0)) * strides[position];
    });
    rowShape.forEach((length, axis) => {
      const stride = strides[axes.indexOf(axis)] ?? 0;
      const outer = offsets;
      offsets = [];
      for (const offset of outer) for (let step = 0; step < length; step++) offsets.push(offset + step * stride);
    });
    if (palette) {
      const [height, width] = shape.slice(-2);
      return offsets.map((offset) => paint(codes.subarray(offset, offset + height * width), width, palette));
    }
    return offsets.map((offset) => {
      const code = codes[offset];
      return labels ? labels[code] : code === gap || Number.isNaN(code) ? null : code / scale;
    });
  }
}

/** @param {Table} table */
function columnsOf({ columns, where }) {
  return [...Object.values(columns), ...(where ? [where] : [])];
}

/**
 * A cell as a readout or a sheet shows it.
 * @param {unknown} cell
 * @param {Column} column
 */
export function cellText(cell, { decimals }) {
  if (typeof cell === "string") return cell;
  if (typeof cell === "boolean") return say(cell ? "yes" : "no");
  if (typeof cell !== "number" || !Number.isFinite(cell)) return "–";
  return cell.toFixed(decimals ?? 0).replace(/^-(?=[0.]*$)/, "");
}

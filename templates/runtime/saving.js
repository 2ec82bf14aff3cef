// What a figure lets the reader take away: its spec, its data and its picture.

import { all, one } from "./dom.js";

/** @import { Chart } from "./chart.js" */
/** @import { Frame, Row } from "./types.js" */

/** @param {string} filename @param {string} text @param {string} type */
export function save(filename, text, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {unknown} cell */
function csvCell(cell) {
  if (typeof cell !== "string") return String(cell ?? "");
  // A spreadsheet would run text that starts like a formula.
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {string[]} fields @param {Row[]} rows */
export function csv(fields, rows) {
  const lines = [fields, ...rows.map((row) => fields.map((field) => row[field]))];
  return lines.map((cells) => `${cells.map(csvCell).join(",")}\n`).join("");
}

/** Several tables in one file, told apart by its first column. @param {Record<string, Row[]>} tables */
export function joinedCsv(tables) {
  const rows = Object.entries(tables).flatMap(([name, rows]) => rows.map((row) => ({ "from table": name, ...row })));
  return csv([...new Set(rows.flatMap(Object.keys))], rows);
}

/** The Vega-Lite spec in the page, brought up to the current state. @param {Chart} chart @param {Frame} frame */
export function vegaLite(chart, { values }) {
  const spec = JSON.parse(one(chart.element, 'script[type="application/json"]').textContent);
  Object.assign(spec.datasets, chart.rows);
  for (const param of spec.params) if (param.name in values) param.value = values[param.name];
  return JSON.stringify(spec, null, 1);
}

/** The chart as it stands, in the colours that the page now has. @param {Chart} chart */
export function standaloneSvg({ box }) {
  const style = getComputedStyle(box);
  /** @type {SVGElement[]} */
  const [drawing] = all(box, "svg");
  const copy = /** @type {SVGElement} */ (drawing.cloneNode(true));
  copy.setAttribute("style", "background:var(--paper)");
  const text = new XMLSerializer().serializeToString(copy);
  return text.replace(/var\((--[\w-]+)\)/g, (_, name) => style.getPropertyValue(name).trim());
}

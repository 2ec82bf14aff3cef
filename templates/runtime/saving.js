// Files for the reader to save.

/** @import { Row } from "./types.js" */

// A spreadsheet would run text that starts like a formula. A number with a unit, such as -5 °C, is none.
const FORMULA = /^[=+\-@\t\r]/;
const QUANTITY = /^[+-][\d.,]+(?: ?[°%€$£][\p{L}]*| [\p{L}\d .,/°%-]+|\p{L}{1,4})?$/u;

/** @param {string} filename @param {string | Blob} text @param {string} type */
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
  const text = FORMULA.test(cell) && !QUANTITY.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {string[]} fields @param {Row[]} rows */
export function csv(fields, rows) {
  const lines = [fields, ...rows.map((row) => fields.map((field) => row[field]))];
  const text = lines.map((cells) => `${cells.map(csvCell).join(",")}\n`).join("");
  // Without a byte-order mark, Excel misreads all but ASCII.
  return /[^\0-~]/.test(text) ? `\ufeff${text}` : text;
}

// The reader's points, sketches and text as plain data, for the history, for storage and for links.

/** @import { Manifest, Row } from "./types.js" */
/** @typedef {Record<string, Row[]>} Work The reader's rows, by table. */

const MARK = "&work=";
const LONGEST_LINK = 200_000;
const LARGEST_NUMBER = 1e15;

/** What follows a figure's id in a link's fragment, which no server sees. @param {Work} work */
export function asFragment(work) {
  const tables = Object.entries(work).map(([name, rows]) => {
    const fields = [...new Set(rows.flatMap(Object.keys))];
    return [name, fields, ...rows.map((row) => fields.map((field) => row[field] ?? null))];
  });
  if (!tables.length) return "";
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(tables)), (byte) => String.fromCharCode(byte));
  return MARK + btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The id that a fragment names, and the packed work after it. @param {string} hash */
export function splitFragment(hash) {
  const [id, packed] = hash.slice(1).split(MARK);
  return { id: new URLSearchParams(`id=${id}`).get("id") ?? "", packed };
}

/** @param {string} packed @returns {unknown} Null if it is mangled. */
export function unpackWork(packed) {
  if (packed.length > LONGEST_LINK) return null;
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (text) => text.charCodeAt(0));
    /** @type {[string, string[], ...unknown[][]][]} */
    const tables = JSON.parse(new TextDecoder().decode(bytes));
    return Object.fromEntries(
      tables.map(([name, fields, ...rows]) => [name, rows.map((row) => Object.fromEntries(fields.map((field, at) => [field, row[at]])))]),
    );
  } catch {
    return null;
  }
}

/**
 * Work from anywhere, if it is what the reader could have made in this figure. Otherwise null.
 * @param {any} work @param {Manifest} manifest
 * @returns {Work | null}
 */
export function checkedWork(work, { panels, textBox, tables }) {
  if (!work || typeof work !== "object") return null;
  /** @param {unknown} cell */
  const isNumber = (cell) => typeof cell === "number" && Math.abs(cell) < LARGEST_NUMBER;
  /** @type {Work} */
  const checked = {};
  for (const [name, rows] of Object.entries(work)) {
    const editor = panels.map((panel) => panel.kind === "chart" && panel.editor).find((own) => own && own.table === name);
    if (!Array.isArray(rows) || !rows.every((row) => row && typeof row === "object")) return null;
    if (editor) {
      const { mode, limit, brushes } = editor;
      const fits = (/** @type {Row} */ row) => isNumber(row.x) && isNumber(row.y) && (!brushes.length || brushes.includes(row.label));
      if (rows.length > Math.max(limit * (mode === "stroke" ? 2 : 1), tables[name].shape.reduce((a, b) => a * b, 1)) || !rows.every(fits)) return null;
      // Any other text is one of the page's own, so a link cannot bring markup in.
      const isKnown = (/** @type {[string, unknown]} */ [field, cell]) =>
        isNumber(cell) || (field === "label" && brushes.length) || tables[name].columns[field]?.labels?.includes(cell);
      checked[name] = rows.map((row) => Object.fromEntries(Object.entries(row).filter(isKnown)));
    } else if (name === textBox?.table && typeof rows[0]?.text === "string" && rows[0].text.length <= textBox.limit) {
      checked[name] = [{ text: rows[0].text }];
    } else {
      return null;
    }
  }
  return checked;
}

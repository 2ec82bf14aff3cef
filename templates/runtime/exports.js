// What a figure lets the reader take away: its data, its specs and its pictures.

import { Chart } from "./chart.js";
import { all, one } from "./dom.js";
import { csv } from "./saving.js";
import { say } from "./words.js";

/** @import { LiveFigure } from "./figure.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Frame, Row } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";

/** Every panel's values in one file, under the names on screen. @param {LiveFigure} figure */
export function figureCsv({ panels }) {
  const rows = panels.flatMap((panel, index) => {
    const name = panel.element.querySelector(".panel-title")?.textContent ?? say("chart_number", { number: index + 1 });
    return (panel instanceof Chart ? chartRows(panel) : sheetRows(panel)).map((row) => (panels.length > 1 ? { [say("panel")]: name, ...row } : row));
  });
  const fields = new Set([say("panel"), say("series")].filter((field) => rows.some((row) => field in row)));
  return csv([...new Set([...fields, ...rows.flatMap(Object.keys)])], rows);
}

/** @param {Chart} chart */
function chartRows({ panel, view, rows: tables }) {
  if (panel.narrow) return Object.values(tables).flat();
  /** @type {(mark: any) => any[]} */
  const marksIn = (mark) => (mark.marktype === "group" ? mark.items.flatMap((/** @type {any} */ item) => item.items.flatMap(marksIn)) : [mark]);
  const marks = marksIn(/** @type {any} */ (view).scenegraph().root);
  /** @type {Map<string, Row[]>} Layers that draw the same values, such as a line and its dots, count once. */
  const layers = new Map();
  for (const { mark: name, label, headings, dates } of panel.series) {
    const data = marks.filter((mark) => mark.name === name).flatMap((mark) => mark.items.map((/** @type {any} */ item) => item.datum));
    const cell = (/** @type {Row} */ datum, /** @type {string} */ field) => (dates.includes(field) ? localTime(datum[field]) : tidy(datum[field]));
    const rows = data.map((datum) => Object.fromEntries(Object.entries(headings).map(([field, heading]) => [heading, cell(datum, field)])));
    const same = JSON.stringify(rows);
    if (label || !layers.has(same)) layers.set(same, label ? rows.map((row) => ({ [say("series")]: label, ...row })) : rows);
  }
  return [...layers.values()].flat();
}

/** Without the binary noise of a chart's own arithmetic. @param {unknown} cell */
const tidy = (cell) => (typeof cell === "number" && Math.abs(Number(cell.toPrecision(12)) - cell) < 1e-14 * Math.abs(cell) ? Number(cell.toPrecision(12)) : cell);

/** @param {Date | number | null} time */
function localTime(time) {
  if (time === null) return null;
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, "");
}

/** @param {Sheet} sheet */
function sheetRows({ element, panel, rows, name }) {
  const headings = all(element, "th").map((heading) => heading.textContent.trim());
  const plain = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html").body.textContent;
  return rows[name].map((row) =>
    Object.fromEntries(panel.columns.map(({ field, markup }, at) => [headings[at] || field, !markup ? row[field] : panel.copy ? row[panel.copy] : plain(row[field])])),
  );
}

/** The Vega-Lite spec in the page, brought up to the current state. @param {Chart} chart @param {Frame} frame */
export function vegaLite(chart, { values }) {
  const spec = JSON.parse(one(chart.element, 'script[type="application/json"]').textContent);
  Object.assign(spec.datasets, chart.rows);
  for (const param of spec.params) if (param.name in values) param.value = values[param.name];
  return JSON.stringify(spec, null, 1);
}

/** The chart under its title and key, as they stand and in the colours that the page now has. @param {Chart} chart */
export function standaloneSvg({ element, box }) {
  const origin = element.getBoundingClientRect();
  /** @param {string} tag @param {Record<string, unknown>} attributes @param {...(Node | string)} children */
  const make = (tag, attributes, ...children) => {
    const node = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.append(...children);
    return node;
  };
  /** @param {Element | Range} part */
  const place = (part) => {
    const { left, top, width, height } = part.getBoundingClientRect();
    return { x: left - origin.left + 4, y: top - origin.top + 4, width, height };
  };
  const head = all(element, ".panel-title, .key > span").flatMap((label) => {
    const range = document.createRange();
    range.selectNode(/** @type {Node} */ (label.lastChild));
    const { x, y, height } = place(range);
    const { color, fontSize, fontWeight } = getComputedStyle(label);
    const text = make("text", { x, y: y + 0.78 * height, fill: color, "font-size": fontSize, "font-weight": fontWeight }, label.textContent);
    const swatch = label.querySelector("i");
    return swatch ? [make("path", swatchLook(swatch, place(swatch))), text] : [text];
  });
  const top = Math.max(0, ...all(element, ".panel-title, .key").map((part) => place(part).y + place(part).height + 4));
  const drawing = /** @type {SVGElement} */ (one(box, "svg").cloneNode(true));
  drawing.setAttribute("y", String(top));
  drawing.setAttribute("x", "4");
  const [width, height] = [origin.width + 8, top + box.clientHeight];
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "sans-serif" };
  const svg = make("svg", frame, make("title", {}, box.ariaLabel ?? ""), make("rect", { width, height, fill: "var(--paper)" }), ...head, drawing);
  const style = getComputedStyle(box);
  return new XMLSerializer().serializeToString(svg).replace(/var\((--[\w-]+)\)/g, (_, name) => style.getPropertyValue(name).trim());
}

/** The attributes of a path that looks like an entry of the key. @param {Element} swatch @param {{x: number, y: number, width: number, height: number}} box */
function swatchLook(swatch, { x, y, width, height }) {
  const { color, opacity } = getComputedStyle(swatch);
  const [middle, stroke] = [`M${x + width / 2},${y + height / 2}`, { fill: "none", stroke: color, "stroke-width": 2 }];
  const [line, circle] = [`${middle}m-8,0h16`, `${middle}m-4,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0`];
  /** @type {Record<string, object>} */
  const looks = {
    line: { d: line, ...stroke },
    dashed: { d: line, ...stroke, "stroke-dasharray": "5 3" },
    dotted: { d: line, ...stroke, "stroke-dasharray": "2 2" },
    dot: { d: circle },
    ring: { d: circle, ...stroke },
    triangle: { d: `${middle}m0,-4l5,8h-10z` },
    diamond: { d: `${middle}m0,-5l5,5l-5,5l-5,-5z` },
    area: { d: `${middle}m-7,-5h14v10h-14z`, opacity },
  };
  return { fill: color, ...looks[swatch.className] };
}

// A table of text that follows the controls.

import { copy, onClick, one } from "./dom.js";
import { cellText } from "./tables.js";

/** @import { LiveFigure } from "./figure.js" */
/** @import { Frame, Row, SheetPanel } from "./types.js" */

export class Sheet {
  /** @type {Record<string, Row[]>} The rows now drawn. */
  rows = {};

  /** @param {HTMLElement} element The panel. @param {SheetPanel} panel @param {LiveFigure} figure */
  constructor(element, panel, figure) {
    this.element = element;
    this.box = one(element, ".sheet");
    this.panel = panel;
    this.name = panel.tables[0];
    this.formats = figure.manifest.tables[this.name].columns;
    /** @type {HTMLTableSectionElement} */
    this.body = one(element, "tbody");
    /** @type {HTMLTemplateElement} */
    this.blankRow = one(element, "template");
    onClick(this.body, "tr", (line, { target }) => {
      const row = this.rows[this.name][[...this.body.rows].indexOf(/** @type {HTMLTableRowElement} */ (line))];
      if (panel.copy && target instanceof HTMLElement && target.matches(".copy")) copy(target, row[panel.copy]);
      else if (Object.keys(panel.pick).length) figure.pick(panel.pick, row);
    });
  }

  /** Rows are rewritten in place, so that one with the focus keeps it. @param {Frame} frame */
  async draw({ tables }) {
    const rows = tables[this.name];
    if (rows === this.rows[this.name]) return;
    this.rows[this.name] = rows;
    const { body, panel } = this;
    while (body.rows.length > rows.length) body.deleteRow(-1);
    while (body.rows.length < rows.length) body.append(this.blankRow.content.cloneNode(true));
    rows.forEach((row, index) => {
      const line = body.rows[index];
      line.ariaCurrent = panel.highlight && row[panel.highlight] ? "true" : null;
      panel.columns.forEach(({ field, markup }, position) => {
        const cell = line.cells[position].querySelector(".pick") ?? line.cells[position];
        const text = cellText(row[field], this.formats[field]);
        if (cell.getAttribute("data-shown") === text) return;
        cell.setAttribute("data-shown", text);
        if (markup) cell.innerHTML = text;
        else cell.textContent = typeof row[field] === "number" ? text.replace("-", "−") : text;
      });
    });
  }
}

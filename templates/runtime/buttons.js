// A figure's own buttons.

import { one } from "./dom.js";
import { showFailure } from "./failure.js";
import { use } from "./registry.js";
import { csv, save } from "./saving.js";
import { visit } from "./visits.js";

/** @import { LiveFigure } from "./figure.js" */

/** @param {LiveFigure} figure @param {number} number @param {{top: number, bottom: number}} [pressedAt] Where, if not on the button. */
export async function press(figure, number, pressedAt) {
  const { element, manifest, tables } = figure;
  const button = manifest.buttons[number];
  await figure.settled;
  if ("table" in button) {
    const { state } = figure;
    return tables.shards.need(tables.groups([button.table]), state).then(
      () => {
        const rows = figure.frame.tables[button.table] ?? tables.rows(button.table, state);
        const fields = Object.entries(tables.tables[button.table].columns).flatMap(([field, { palette }]) => (palette ? [] : [field]));
        save(button.filename, csv(fields, rows), "text/csv");
      },
      (failure) => showFailure(element, failure),
    );
  }
  // After a failed load, the targets are still those of an earlier state.
  if (element.dataset.state === "error") return;
  /** @type {[string, unknown][]} */
  const values = button.sets.map((name) => [name, figure.frame.single[`button:${number}:${name}`]]);
  if (!button.opens) return figure.change(figure.positions(values));
  if (!document.getElementById(button.opens)) {
    // This figure is on a page of its own, and the other is in the lesson.
    const query = new URLSearchParams(values.map(([name, value]) => [`${button.opens}.${name}`, String(value)]));
    return open(`index.html?${query}#${button.opens}`, window === top ? "_self" : "_blank");
  }
  return use(button.opens, (other) => visit(other, other.positions(values), one(element, `[data-button="${number}"]`), { pressedAt }));
}

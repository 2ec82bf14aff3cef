// Connects a live figure to its inputs, buttons and charts.

import { positionOf } from "./controls.js";
import { copy, onClick, one } from "./dom.js";
import { Editor } from "./editor.js";
import { showFailure } from "./figure.js";
import { addDragging, addPicking, addTooltip } from "./pointer.js";
import { joinedCsv, save, standaloneSvg, vegaLite } from "./saving.js";
import { bareAddress, withState } from "./url.js";

/** @import { LiveFigure } from "./figure.js" */

/** @param {LiveFigure} figure */
export function wireControls(figure) {
  const { element, manifest } = figure;
  const text = manifest.textBox ? figure.edits(manifest.textBox) : null;
  element.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLTextAreaElement && text) {
      text.rows = [{ ...text.rows[0], text: target.value }];
      figure.change({});
    } else if (target instanceof HTMLInputElement && figure.control(target.name)) {
      figure.change({ [target.name]: positionOf(target, figure.control(target.name)) });
    }
  });
  // The button that is already chosen fires no input, but pressing it should bring its preset back.
  onClick(element, ".choice input", (radio) => {
    const { name } = /** @type {HTMLInputElement} */ (radio);
    if (positionOf(/** @type {HTMLInputElement} */ (radio), figure.control(name)) !== figure.state[name]) return;
    const presets = [...figure.input.edits].filter(([table]) => figure.tables.axes(table).includes(name));
    for (const [, edits] of presets) edits.restore();
    if (presets.length) figure.change({});
  });
  onClick(element, "[data-button]", ({ dataset }) =>
    figure.press(Number(dataset.button)).catch((failure) => showFailure(element, failure)),
  );
  onClick(element, ".notice button", () => (one(element, ".notice").hidden = true));
  onClick(element, "[data-take]", (button) => take(figure, button));
}

/** @param {LiveFigure} figure */
export function wireCharts(figure) {
  for (const chart of figure.charts) {
    const { drag, pick, editor, zoom } = chart.panel;
    addTooltip(chart);
    if (Object.keys(drag).length) addDragging(chart, figure);
    if (Object.keys(pick).length) addPicking(chart, figure);
    if (editor || zoom) new Editor(chart, figure);
  }
}

/** @param {LiveFigure} figure @param {HTMLElement} button */
async function take(figure, button) {
  const { id } = figure.element;
  const { take: what, chart: number } = button.dataset;
  if (what === "link") {
    return copy(button, withState(bareAddress(), id, figure.manifest.controls, figure.state));
  }
  await figure.settled;
  if (what === "csv") {
    return save(`${id}.csv`, joinedCsv(Object.assign({}, ...figure.panels.map(({ rows }) => rows))), "text/csv");
  }
  const chart = figure.charts[Number(number) - 1];
  if (what === "svg") return save(`${id}-${number}.svg`, standaloneSvg(chart), "image/svg+xml");
  return save(`${id}-${number}.vl.json`, vegaLite(chart, figure.frame), "application/json");
}

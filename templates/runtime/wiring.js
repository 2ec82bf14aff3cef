// Connects a live figure to its inputs, buttons and charts.

import { press } from "./buttons.js";
import { addSliding, positionOf } from "./controls.js";
import { all, onClick, one } from "./dom.js";
import { Editor } from "./editor.js";
import { addDragging, addPicking, addTooltip } from "./pointer.js";
import { take } from "./sharing.js";

/** @import { LiveFigure } from "./figure.js" */

/** @param {LiveFigure} figure */
export function wireControls(figure) {
  const { element, manifest } = figure;
  const text = manifest.textBox && figure.edits(manifest.textBox.table);

  /** @param {string} name @param {number} position */
  async function set(name, position) {
    // Choosing the preset that the reader has edited brings it back.
    if (position === figure.state[name]) for (const edits of figure.editsUnder(name)) edits.replace(null);
    await figure.change({ [name]: position });
    revealChange(figure, name);
  }

  element.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLTextAreaElement && text) {
      text.rows = [{ ...text.rows[0], text: target.value }];
      figure.toast("");
      figure.change({});
    } else if (target instanceof HTMLInputElement && figure.control(target.name)) {
      set(target.name, positionOf(target, figure.control(target.name)));
    }
  });
  for (const track of all(element, ".track")) {
    const { name } = /** @type {HTMLInputElement} */ (one(track, "input"));
    addSliding(track, figure.control(name), (position) => position !== figure.state[name] && set(name, position));
  }
  onClick(element, "[data-button]", ({ dataset }) => press(figure, Number(dataset.button)));
  onClick(element, ".notice button", () => figure.challenges.present(null));
  onClick(element, ".toast .dismiss", () => figure.toast(""));
  onClick(element, "[data-take]", (button) => take(figure, button));
}

/**
 * Where the panels stack, the controls stay at the foot of the screen. Scrolls to a panel that follows this one, if none shows.
 * @param {LiveFigure} figure @param {string} name
 */
function revealChange({ element, panels, tables, manifest }, name) {
  const console = one(element, ".console");
  if (getComputedStyle(console).position !== "sticky") return;
  const follow = panels.filter(({ panel }) => manifest.script || panel.tables.some((table) => tables.axes(table).includes(name)));
  const boxes = (follow.length ? follow : panels).map((panel) => panel.box.getBoundingClientRect());
  const [top, bottom] = [element.dataset.docked ? element.getBoundingClientRect().top : 0, console.getBoundingClientRect().top];
  const shown = (/** @type {DOMRect} */ box) => Math.min(box.bottom, bottom) - Math.max(box.top, top);
  if (boxes.some((box) => shown(box) >= 0.5 * Math.min(box.height, bottom - top))) return;
  const nearest = boxes.reduce((best, box) => (shown(box) > shown(best) ? box : best));
  const by = nearest.top < top ? nearest.top - top : Math.min(nearest.top - top, nearest.bottom - bottom);
  (element.dataset.docked ? element : window).scrollBy({ top: by, behavior: "instant" });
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

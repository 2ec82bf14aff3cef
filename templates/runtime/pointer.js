// What the pointer does on a chart: show the nearest mark's values, pick a mark, or drag a control.

import { press } from "./buttons.js";
import { nearestPosition } from "./controls.js";
import { clamp, one } from "./dom.js";
import { onDrag } from "./dragging.js";

/** @import { Chart } from "./chart.js" */
/** @import { LiveFigure } from "./figure.js" */
/** @typedef {{x: number, y: number}} Spot */

const REACH = 20;
const PATHS = ["line", "area", "trail"];

/**
 * The scene item nearest a spot. Each point of a line is an item, and of two that tie the upper one wins.
 * @param {Chart} chart @param {Spot} spot @param {(item: any) => unknown} wanted
 */
function nearest(chart, spot, wanted) {
  /** @type {any} */
  let best = null;
  let shortest = REACH;
  /** @param {any} mark @param {number} x @param {number} y */
  const visit = ({ marktype, items, role }, x, y) => {
    if (role === "axis" || role === "legend") return;
    for (const item of items) {
      if (marktype === "group") {
        for (const mark of item.items) visit(mark, x - (item.x ?? 0), y - (item.y ?? 0));
      } else if (wanted(item) && item.defined !== false) {
        const { x1, x2, y1, y2 } = PATHS.includes(marktype)
          ? { x1: item.x, x2: item.x, y1: Math.min(item.y, item.y2 ?? item.y), y2: Math.max(item.y, item.y2 ?? item.y) }
          : item.bounds;
        const distance = Math.hypot(x - clamp(x, x1, x2), y - clamp(y, y1, y2));
        if (distance <= shortest) [best, shortest] = [item, distance];
      }
    }
  };
  visit(/** @type {any} */ (chart.view).scenegraph().root, spot.x, spot.y);
  return best;
}

/** @param {any} mark @returns {string[]} */
function marksWithTips({ name, encode, marks = [] }) {
  return [...(encode?.tip ? [name] : []), ...marks.flatMap(marksWithTips)];
}

/** @param {Chart} chart */
export function addTooltip(chart) {
  const tip = one(chart.element, ".tooltip");
  const tipped = marksWithTips(chart.panel.spec);
  /** @param {PointerEvent} event */
  const show = async (event) => {
    const spot = chart.locate(event);
    const item = event.buttons ? null : nearest(chart, spot, ({ mark }) => tipped.includes(mark.name));
    const view = /** @type {any} */ (chart.view);
    if (item) await view.pulse(item.mark.source, view.changeset().encode(item, "tip")).runAsync();
    const values = item?.tooltip;
    tip.hidden = !values;
    if (!values) return;
    const lines = typeof values === "object" ? Object.entries(values).map((pair) => pair.join(": ")) : [values];
    tip.textContent = lines.join("\n");
    const half = tip.offsetWidth / 2;
    const { left } = chart.panel.spec.padding;
    chart.place(tip, { x: clamp(spot.x, half - left, chart.box.clientWidth - left - half), y: spot.y });
  };
  chart.box.addEventListener("pointermove", show);
  if (!chart.panel.editor) chart.box.addEventListener("pointerup", show);
  // A finger leaves as it lifts, so its tip stays until the next touch.
  chart.box.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && (tip.hidden = true));
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, () => (tip.hidden = true));
}

/** @param {Chart} chart @param {LiveFigure} figure */
export function addPicking(chart, figure) {
  const { pick, then } = chart.panel;
  const fields = Object.values(pick);
  chart.box.addEventListener("click", async (event) => {
    const item = nearest(chart, chart.locate(event), ({ datum }) => fields.every((field) => field in (datum ?? {})));
    if (!item) return;
    await figure.pick(pick, item.datum);
    if (then !== null) press(figure, then, { top: event.clientY - REACH, bottom: event.clientY + REACH });
  });
}

/** @param {Chart} chart @param {LiveFigure} figure */
export function addDragging(chart, figure) {
  let before = figure.state;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const spot = chart.locate(event);
    const positions = Object.entries(chart.panel.drag).map(([name, axis]) => [
      name,
      nearestPosition(figure.control(name), chart.scale(axis).invert(spot[axis])),
    ]);
    figure.change(Object.fromEntries(positions));
  };
  onDrag(chart.box, {
    press(event) {
      before = figure.state;
      move(event);
    },
    move,
    abandon: () => figure.change(before),
  });
}

// Turns mouse, touch and keyboard into gestures for a panel's tools.

import { all, clamp, onClick, one } from "./dom.js";
import { onDrag } from "./dragging.js";
import { Tools } from "./tools.js";
import { Zoom } from "./zoom.js";

/** @import { Chart } from "./chart.js" */
/** @import { LiveFigure } from "./figure.js" */
/** @import { Spot } from "./pointer.js" */
/** @import { Row } from "./types.js" */
/** @import { Gesture } from "./tools.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const FINGER = 12;

export class Editor {
  /** @type {Gesture | null} */
  #gesture = null;
  /** @type {Spot | null} */
  #cursor = null;
  /** @type {Row[] | null} The reader's rows when the gesture began. */
  #before = null;

  /** @param {Chart} chart @param {LiveFigure} figure */
  constructor(chart, figure) {
    this.chart = chart;
    this.figure = figure;
    const settings = chart.panel.editor;
    this.tools = settings && new Tools(chart, figure.edits(settings.table), settings, (text) => figure.toast(text));
    this.zoom = chart.panel.zoom ? new Zoom(chart, figure) : null;
    const { box, element } = chart;
    onDrag(box, {
      press: (event) => this.#press(chart.locate(event)),
      move: (event) => this.#move(chart.locate(event)),
      lift: () => this.#lift(),
      abandon: () => this.#lift(true),
      grabs: (event) => settings?.mode === "points" && this.tools?.nearest(chart.locate(event), FINGER) !== -1,
    });
    box.addEventListener("blur", () => this.#lift());
    box.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    box.addEventListener("focus", () => this.#moveCursor(0, 0));
    onClick(element, "[data-tool]", (chosen) => {
      for (const button of all(element, "[data-tool]")) button.ariaPressed = String(button === chosen);
    });
    onClick(element, "[data-zoom]", ({ dataset }) => (dataset.zoom === "reset" ? this.zoom?.reset() : this.zoom?.by(Number(dataset.zoom))));
    onClick(element, "[data-edit]", ({ dataset }) => (dataset.edit === "undo" ? this.#undo() : this.#remove(() => true)));
  }

  /** @param {Spot} spot */
  #press(spot) {
    this.#lift();
    const { tool, brush } = one(this.chart.element, '[data-tool][aria-pressed="true"]').dataset;
    const { tools } = this;
    if (tool === "pan" || !tools) {
      this.#gesture = this.zoom?.pan(spot) ?? null;
      return;
    }
    if (!tools.isInside(spot) && tools.nearest(spot, FINGER) < 0) return;
    this.#before = tools.edits.own;
    tools.edits.remember();
    this.figure.toast("");
    const fields = brush ? { label: tools.settings.brushes[Number(brush)] } : {};
    this.#gesture = tool === "erase" ? tools.erase(spot) : tools[tools.settings.mode](spot, fields);
    this.figure.input.editing = true;
    this.#changed();
  }

  /** @param {Spot} spot */
  #move(spot) {
    this.#gesture?.move(spot);
    if (this.figure.input.editing) this.figure.show({});
  }

  /** @param {boolean} [isAbandoned] */
  #lift(isAbandoned) {
    const isVoid = this.#gesture?.lift?.() === false || isAbandoned;
    this.#gesture = null;
    if (!this.figure.input.editing) return;
    this.figure.input.editing = false;
    // A gesture that came to nothing leaves no step to undo.
    if (isVoid || this.tools?.edits.own === this.#before) this.tools?.edits.undo();
    this.#changed();
  }

  #changed() {
    const resets = this.tools?.settings.resets ?? [];
    this.figure.change(Object.fromEntries(resets.map((name) => [name, this.figure.control(name).opening])));
  }

  #undo() {
    this.#lift();
    this.tools?.edits.undo();
    this.figure.toast("");
    this.#changed();
  }

  /** @param {(index: number) => boolean} unwanted */
  #remove(unwanted) {
    this.#lift();
    const edits = this.tools?.edits;
    if (!edits?.rows.length) return;
    edits.remember();
    this.figure.toast("");
    edits.rows = edits.rows.filter((_, index) => !unwanted(index));
    this.#changed();
  }

  /** @param {number} right @param {number} down In pixels. */
  #moveCursor(right, down) {
    const [width, height] = [this.chart.view?.width() ?? 0, this.chart.view?.height() ?? 0];
    const { x, y } = this.#cursor ?? { x: width / 2, y: height / 2 };
    this.#cursor = { x: clamp(x + right, 0, width), y: clamp(y + down, 0, height) };
    this.chart.place(one(this.chart.element, ".cursor"), this.#cursor);
    return this.#cursor;
  }

  /** Whether the key meant something here. @param {KeyboardEvent} event */
  #key({ key, shiftKey, ctrlKey, metaKey }) {
    const [right, down] = (ARROWS[key] ?? [0, 0]).map((direction) => direction * (shiftKey ? 3 : 15));
    const spot = this.#moveCursor(right, down);
    if (key in ARROWS) {
      this.#move(spot);
      const axes = /** @type {const} */ (["x", "y"]);
      this.figure.announce(axes.map((axis) => `${axis} ${+this.chart.scale(axis).invert(spot[axis]).toPrecision(3)}`).join(", "));
    } else if (key === "Enter" || key === " ") {
      if (this.#gesture) this.#lift();
      else this.#press(spot);
      if (this.#gesture?.done) this.#lift();
    } else if (key === "Delete" || key === "Backspace") {
      const nearest = this.tools?.nearest(spot, Infinity);
      this.#remove((index) => index === nearest);
    } else if (key === "z" && (ctrlKey || metaKey)) {
      this.#undo();
    } else {
      return false;
    }
    return true;
  }
}

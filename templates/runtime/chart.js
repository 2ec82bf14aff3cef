// One Vega view, sized by its box.

import { one } from "./dom.js";

/** @import { View } from "vega-typings" */
/** @import { ChartPanel, Frame, Row } from "./types.js" */

export class Chart {
  /** @type {Record<string, Row[]>} The rows now drawn. */
  rows = {};
  /** @type {View | undefined} */
  view;

  /** @param {HTMLElement} element The panel. @param {ChartPanel} panel */
  constructor(element, panel) {
    this.element = element;
    this.panel = panel;
    this.box = one(element, ".chart");
  }

  /** @param {Frame} frame */
  async draw({ values, tables }) {
    const first = !this.view;
    const view = (this.view ??= this.#create());
    for (const [name, value] of Object.entries(values)) view.signal(name, value);
    for (const name of this.panel.tables) {
      if (this.rows[name] === tables[name]) continue;
      this.rows[name] = tables[name];
      view.data(name, tables[name].map((row, index) => Object.assign({ $row: index }, row)));
    }
    await view.runAsync();
    if (!first) return;
    // Only now is the baked picture replaced, so the box is never blank.
    this.box.replaceChildren(/** @type {HTMLElement} */ (view.container()));
    this.box.classList.add("drawn");
    new ResizeObserver(() => this.box.clientWidth && this.#fit(view).runAsync()).observe(this.box);
  }

  #create() {
    /** @type {Pick<typeof import("vega-typings"), "parse" | "View">} */
    const { parse, View } = /** @type {any} */ (window).vega;
    const container = document.createElement("div");
    const view = new View(parse(this.panel.spec), { renderer: "svg", container, hover: false });
    container.ariaHidden = "true";
    return this.#fit(view.tooltip(() => {}));
  }

  /** @param {View} view */
  #fit(view) {
    const { left, right, top, bottom } = this.panel.spec.padding;
    const { clientWidth, clientHeight } = this.box;
    return view.width(Math.max(40, clientWidth - left - right)).height(Math.max(40, clientHeight - top - bottom));
  }

  /** Where the pointer is, in pixels from the plot's corner. @param {MouseEvent} event */
  locate({ clientX, clientY }) {
    const { left, top } = this.box.getBoundingClientRect();
    const { padding } = this.panel.spec;
    return { x: clientX - left - padding.left, y: clientY - top - padding.top };
  }

  /** Puts an element of the panel at a spot of the plot. @param {HTMLElement} element @param {{x: number, y: number}} spot */
  place(element, { x, y }) {
    const { padding } = this.panel.spec;
    element.style.left = `${this.box.offsetLeft + padding.left + x}px`;
    element.style.top = `${this.box.offsetTop + padding.top + y}px`;
  }

  /**
   * @param {"x" | "y"} name
   * @returns {((value: number) => number) & {invert: (pixels: number) => number, domain: () => [number, number]}}
   */
  scale(name) {
    return this.view?.scale(name);
  }
}

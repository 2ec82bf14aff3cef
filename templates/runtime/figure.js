// A live figure: holds the state, and draws the newest one as soon as its data is there.

import { Challenges } from "./challenges.js";
import { Chart } from "./chart.js";
import { showState } from "./controls.js";
import { all, one, setText } from "./dom.js";
import { Edits } from "./edits.js";
import { composeFrame, SINGLE_VALUES } from "./frame.js";
import { Player } from "./player.js";
import { csv, save } from "./saving.js";
import { Sheet } from "./sheet.js";
import { cellText, Tables } from "./tables.js";
import { readState, writeState } from "./url.js";

/** @import { Control, Frame, Manifest, Row, State, Window } from "./types.js" */

const QUIET_MS = 500;
const AT_REST_MS = 100;

/** @param {HTMLElement} element @param {unknown} failure */
export function showFailure(element, failure) {
  element.dataset.state = "error";
  one(element, ".failure span").textContent = failure instanceof Error ? failure.message : String(failure);
}

export class LiveFigure {
  /** @type {{edits: Map<string, Edits>, editing: boolean, view: Window | null}} What the reader has made. */
  input = { edits: new Map(), editing: false, view: null };
  /** @type {Frame} What is drawn. */
  frame = { values: {}, tables: {}, single: {}, flags: {} };
  /** Resolves once the newest state is drawn. */
  settled = Promise.resolve();
  #drawing = Promise.resolve();
  /** @type {State} */
  #drawn = {};
  #announcing = 0;

  /** @param {HTMLElement} element @param {Manifest} manifest @param {(id: string) => Promise<LiveFigure>} find */
  constructor(element, manifest, find) {
    this.element = element;
    this.manifest = manifest;
    this.find = find;
    this.opening = readState(element.id, manifest.controls, "");
    this.state = this.opening;
    this.tables = new Tables(manifest);
    this.groups = this.tables.groups(manifest.drawn);
    this.panels = all(element, ".panel").map((box, index) => {
      const panel = manifest.panels[index];
      return panel.kind === "chart" ? new Chart(box, panel) : new Sheet(box, panel, this);
    });
    this.charts = this.panels.filter((panel) => panel instanceof Chart);
    this.player = new Player(this);
    this.challenges = new Challenges(this);
  }

  /** @param {string} name */
  control(name) {
    return /** @type {Control} */ (this.manifest.controls.find((control) => control.name === name));
  }

  /** @param {string} table */
  edits(table) {
    const edits = this.input.edits.get(table) ?? new Edits();
    this.input.edits.set(table, edits);
    return edits;
  }

  /** Draws a change of state, and no more. @param {State} changes */
  show(changes) {
    const state = (this.state = { ...this.state, ...changes });
    showState(this.element, this.manifest.controls, state);
    this.settled = this.#reach(state).catch((failure) => {
      if (state !== this.state) return;
      this.player.stop();
      showFailure(this.element, failure);
    });
    return this.settled;
  }

  /** A move of the reader's: it stops play, and is recorded, checked and announced. @param {State} changes */
  async change(changes) {
    this.player.stop();
    const shown = this.show(changes);
    const { state } = this;
    await shown;
    if (state !== this.state || this.input.editing) return;
    writeState(this.element.id, this.manifest.controls, state);
    this.challenges.check(this.frame);
    this.announce(all(this.element, ".readout").map((readout) => readout.textContent.trim()).join(". "));
  }

  /** @param {State} state */
  async #reach(state) {
    const { shards } = this.tables;
    if (!shards.has(this.groups, state)) {
      this.element.dataset.state = "loading";
      await shards.need(this.groups, state);
    }
    // Draws take turns, and one that a newer state has overtaken is dropped.
    this.#drawing = this.#drawing.catch(() => {}).then(() => (state === this.state ? this.#draw(state) : undefined));
    await this.#drawing;
  }

  /** @param {State} state */
  async #draw(state) {
    const { element, manifest, tables } = this;
    const frame = (this.frame = composeFrame(manifest, tables, state, this.input));
    for (const panel of this.panels) await panel.draw(frame);
    for (const output of all(element, "output")) {
      const field = `readout:${output.getAttribute("name")}`;
      setText(output, cellText(frame.single[field], manifest.tables[SINGLE_VALUES].columns[field]));
    }
    if (manifest.textBox) {
      /** @type {HTMLTextAreaElement} */
      const box = one(element, "textarea");
      const { text } = this.edits(manifest.textBox).rows[0];
      if (box.value !== text) box.value = text;
    }
    if (state !== this.state) return;
    if (element.dataset.state !== "live") element.dataset.state = "live";
    // While a control is moving, only its own next values are worth taking time from drawing.
    const moved = manifest.controls.filter(({ name }) => state[name] !== this.#drawn[name]);
    this.#drawn = state;
    const prefetch = (/** @type {Control[]} */ along) => state === this.state && tables.shards.prefetch(this.groups, state, along);
    requestAnimationFrame(() => setTimeout(() => prefetch(moved)));
    setTimeout(() => prefetch(manifest.controls), AT_REST_MS);
  }

  /** Positions for the values that these controls have. @param {[string, unknown][]} values */
  positions(values) {
    const found = values.map(([name, value]) => [name, this.control(name).values.findIndex((own) => own === value)]);
    return /** @type {State} */ (Object.fromEntries(found.filter(([, position]) => position !== -1)));
  }

  /** @param {Record<string, string>} fields For each control, the field that holds its value. @param {Row} row */
  pick(fields, row) {
    return this.change(this.positions(Object.entries(fields).map(([name, field]) => [name, row[field]])));
  }

  /** Sets the opening state, but for these changes, and brings the figure into view. @param {State} changes */
  visit(changes) {
    for (const edits of this.input.edits.values()) edits.restore();
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const near = Math.abs(this.element.getBoundingClientRect().top) < 2 * innerHeight;
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ behavior: near && !calm ? "smooth" : "instant" });
    return this.change({ ...this.opening, ...changes });
  }

  /** @param {number} number Which of the figure's own buttons. */
  async press(number) {
    const button = this.manifest.buttons[number];
    await this.settled;
    if ("table" in button) {
      const { state, tables } = this;
      await tables.shards.need(tables.groups([button.table]), state);
      const rows = this.frame.tables[button.table] ?? tables.rows(button.table, state);
      return save(button.filename, csv(Object.keys(tables.tables[button.table].columns), rows), "text/csv");
    }
    // After a failed load, the targets are still those of an earlier state.
    if (this.element.dataset.state === "error") return;
    const figure = button.opens ? await this.find(button.opens) : this;
    const changes = figure.positions(button.sets.map((name) => [name, this.frame.single[`button:${number}:${name}`]]));
    return button.opens ? figure.visit(changes) : this.change(changes);
  }

  /** Tells a screen reader, once things are quiet. @param {string} text */
  announce(text) {
    clearTimeout(this.#announcing);
    const region = one(this.element, ".announcer");
    this.#announcing = setTimeout(() => this.player.playing || setText(region, text), QUIET_MS);
  }

  /** Shows a note above the charts. @param {string} text @param {Element} [more] Markup to repeat after it. */
  notify(text, more) {
    const note = one(this.element, ".notice span");
    note.replaceChildren(text, ...(more?.cloneNode(true).childNodes ?? []));
    one(this.element, ".notice").hidden = false;
    return note;
  }
}

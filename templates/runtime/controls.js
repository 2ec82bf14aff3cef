// The native inputs of a figure, read and written as positions.

import { all, clamp, setText } from "./dom.js";
import { onDrag } from "./dragging.js";

/** @import { Control, State } from "./types.js" */

const THUMB = 20;

/** The position that a radio button or a slider stands for. @param {HTMLInputElement} input @param {Control} control */
export function positionOf(input, control) {
  if (!control.slider) return control.spelled.indexOf(input.value);
  return Math.round((Number(input.value) - Number(input.min)) / Number(input.step));
}

/** The position of the value nearest a number. @param {Control} control @param {number} wanted */
export function nearestPosition({ values }, wanted) {
  const distances = values.map((value) => Math.abs(Number(value) - wanted));
  return distances.indexOf(Math.min(...distances));
}

/** How far along its track a slider's position lies, from 0 to 1. @param {Control} control @param {number} position */
function along({ values, taper }, position) {
  return taper?.[position] ?? position / Math.max(1, values.length - 1);
}

/**
 * The browser's own dragging knows nothing of a taper, and on a phone it takes a scroll for a move.
 * @param {HTMLElement} track @param {Control} control @param {(position: number) => void} set
 */
export function addSliding(track, control, set) {
  /** @param {PointerEvent} event */
  const move = ({ clientX }) => {
    const { left, width } = track.getBoundingClientRect();
    const share = clamp((clientX - left - THUMB / 2) / (width - THUMB), 0, 1);
    const distances = control.values.map((_, position) => Math.abs(along(control, position) - share));
    set(distances.indexOf(Math.min(...distances)));
  };
  onDrag(track, { press: move, move });
  track.addEventListener("mousedown", (event) => {
    event.preventDefault();
    track.querySelector("input")?.focus({ preventScroll: true, .../** @type {object} */ ({ focusVisible: false }) });
  });
}

/**
 * @param {HTMLElement} figure @param {Control[]} controls @param {State} state
 * @param {(name: string) => boolean} isOverridden Whether the reader's own work shows in place of a control's preset.
 */
export function showState(figure, controls, state, isOverridden) {
  for (const control of controls) {
    const { name, values, labels } = control;
    const position = state[name];
    /** @type {HTMLInputElement[]} */
    const inputs = all(figure, `input[name="${name}"]`);
    if (control.slider) {
      const [slider] = inputs;
      if (positionOf(slider, control) !== position) {
        slider.value = String(Number(slider.min) + position * Number(slider.step));
      }
      slider.ariaValueText = labels[position];
      slider.parentElement?.style.setProperty("--along", String(along(control, position)));
    } else {
      inputs.forEach((radio, at) => (radio.checked = at === position && !isOverridden(name)));
    }
    for (const label of all(figure, `[data-label="${name}"]`)) setText(label, labels[position]);
    for (const literal of all(figure, `[data-literal="${name}"]`)) setText(literal, JSON.stringify(values[position]));
  }
}

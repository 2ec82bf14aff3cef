// The native inputs of a figure, read and written as positions.

import { all, setText } from "./dom.js";

/** @import { Control, State } from "./types.js" */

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

/** @param {HTMLElement} figure @param {Control[]} controls @param {State} state */
export function showState(figure, controls, state) {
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
      setText(/** @type {Element} */ (slider.nextElementSibling), labels[position]);
    } else {
      inputs[position].checked = true;
    }
    for (const literal of all(figure, `[data-literal="${name}"]`)) setText(literal, JSON.stringify(values[position]));
  }
}

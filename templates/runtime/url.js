// Figures' states in the address: ?explorer.rate=0.3&explorer.stage=29#explorer.

/** @import { Control, State } from "./types.js" */

/**
 * A value that the control lacks falls back to its opening one.
 * @param {string} id @param {Control[]} controls @param {string} search
 * @returns {State}
 */
export function readState(id, controls, search) {
  const query = new URLSearchParams(search);
  return Object.fromEntries(
    controls.map(({ name, values, opening }) => {
      const text = query.get(`${id}.${name}`) ?? "";
      const position = values.findIndex((value) => value === text || (text.trim() && value === Number(text)));
      return [name, position < 0 ? opening : position];
    }),
  );
}

/** @param {string} address @param {string} id @param {Control[]} controls @param {State} state */
export function withState(address, id, controls, state) {
  const url = new URL(address);
  for (const { name, spelled, opening } of controls) {
    if (state[name] === opening) url.searchParams.delete(`${id}.${name}`);
    else url.searchParams.set(`${id}.${name}`, spelled[state[name]]);
  }
  return url.href;
}

/** This page's address, with no state in it. */
export const bareAddress = () => location.href.split(/[?#]/)[0];

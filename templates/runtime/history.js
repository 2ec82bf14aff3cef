// The browser's history. An entry holds each figure's state in its address, and the reader's work beside it.
// Moving a control rewrites the entry. Only a visit, in which something else sets a figure, adds one.

import { remember } from "./storage.js";
import { withState } from "./url.js";
import { splitFragment } from "./work.js";

/** @import { LiveFigure } from "./figure.js" */
/** @import { Work } from "./work.js" */
/** @typedef {{figure: string, opener: number, scroll: number}} Visit */
/** @typedef {{visits: Visit[], work: Record<string, Work>}} Entry `visits` are all those that led here. */

// Browsers refuse an address that changes too often.
const PAUSE_MS = 350;

/** @returns {Entry} */
export const entry = () => ({ visits: [], work: {}, ...history.state });

let current = entry();
/** @type {Set<LiveFigure>} */
const unwritten = new Set();
let pause = 0;

/** Puts a figure's state into the current entry: at once, then at most once a pause. @param {LiveFigure} figure */
export function record(figure) {
  unwritten.add(figure);
  if (!pause) flush();
}

function flush() {
  clearTimeout(pause);
  pause = unwritten.size && setTimeout(flush, PAUSE_MS);
  if (!pause) return;
  let address = location.href;
  for (const { element, manifest, state, work } of unwritten) {
    // Work that a link brought now lives in the entry, where it follows the reader's changes.
    if (splitFragment(location.hash).id === element.id) address = address.replace(/(#.*)&work=.*/, "$1");
    address = withState(address, element.id, manifest.controls, state);
    current = { ...current, work: { ...current.work, [element.id]: work } };
    remember(`work:${element.id}`, Object.keys(work).length ? work : null);
  }
  unwritten.clear();
  history.replaceState(current, "", address);
}

/** Starts a new entry, so that Back returns the figure to how it is now. @param {LiveFigure} figure @param {number} opener */
export function beginVisit(figure, opener) {
  unwritten.add(figure);
  flush();
  current = { ...current, visits: [...current.visits, { figure: figure.element.id, opener, scroll: scrollY }] };
  history.pushState(current, "", location.href);
  flush(); // Ends the pause, so that the visit is written at once.
}

/**
 * Calls `handle` after Back, Forward or a link within the page, with the visits that were undone and redone.
 * @param {(undone: Visit[], redone: Visit[]) => void} handle
 */
export function onTravel(handle) {
  // A reload takes the entry as it is before the page hides.
  for (const leaving of ["beforeunload", "pagehide"]) addEventListener(leaving, flush);
  addEventListener("popstate", () => {
    const left = current.visits;
    // A link to an anchor makes an empty entry, which carries on from the last.
    current = history.state ? entry() : current;
    if (!history.state) history.replaceState(current, "");
    unwritten.clear();
    handle(left.slice(current.visits.length), current.visits.slice(left.length));
  });
}

// Which challenges and questions the reader has solved.

import { all, one } from "./dom.js";
import { recall, remember } from "./storage.js";
import { say } from "./words.js";

/** @param {string} [page] @returns {string[]} */
export function solvedOn(page) {
  const ids = recall("solved", page);
  return Array.isArray(ids) ? ids : [];
}

/** @param {HTMLElement} card */
function showSolved(card) {
  card.dataset.solved = "true";
  one(card, ".status").textContent = say("solved");
}

/** @param {HTMLElement} card */
export function markSolved(card) {
  showSolved(card);
  remember("solved", [...new Set([...solvedOn(), card.id])]);
}

export function restoreSolved() {
  const ids = solvedOn();
  for (const card of all(document, ".challenge")) if (ids.includes(card.id)) showSolved(card);
}

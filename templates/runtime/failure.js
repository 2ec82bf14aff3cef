// What a figure does when it cannot draw.

import { all, one } from "./dom.js";

/** @param {HTMLElement} element @param {unknown} failure */
export function showFailure(element, failure) {
  element.dataset.state = "error";
  one(element, ".failure span").textContent = failure instanceof Error ? failure.message : String(failure);
  // They belong to an earlier state than the controls show.
  for (const output of all(element, "output")) output.textContent = "–";
  reloadIfRepublished(element);
}

/** A newer site has other data files. Its page takes up the same state from the address and the history. @param {HTMLElement} element */
async function reloadIfRepublished({ dataset }) {
  if (location.protocol === "file:") return;
  // "reload" also replaces the page in the browser's cache.
  const response = await fetch(location.href, { cache: "reload" }).catch(() => null);
  if (response?.ok && !(await response.text()).includes(dataset.source ?? "")) location.reload();
}

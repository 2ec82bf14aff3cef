// Small helpers for the page.

import { say } from "./words.js";

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T[]}
 */
export function all(parent, selector) {
  return /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * An element that the template always has.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T}
 */
export function one(parent, selector) {
  return /** @type {T} */ (parent.querySelector(selector));
}

/**
 * Writing the same text again would cost a layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Calls `handle` with the nearest element that matches, for a click anywhere inside `parent`.
 * @param {HTMLElement} parent
 * @param {string} selector
 * @param {(element: HTMLElement, event: MouseEvent) => unknown} handle
 */
export function onClick(parent, selector, handle) {
  parent.addEventListener("click", (event) => {
    const element = /** @type {Element} */ (event.target).closest(selector);
    if (element instanceof HTMLElement) handle(element, event);
  });
}

/**
 * Copies text and says so on the button.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = say("copied");
    setTimeout(() => (button.textContent = label), 1500);
  } catch {
    // Pages served over plain HTTP have no clipboard.
    prompt(say("copy_this"), text);
  }
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

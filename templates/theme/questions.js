// Questions: checks the reader's answer, and gives the reason that belongs to a wrong one.

import { all, one } from "../runtime/dom.js";
import { markSolved } from "../runtime/progress.js";
import { say } from "../runtime/words.js";

/** @param {Element} element */
export function connectQuestion(element) {
  const card = /** @type {HTMLElement} */ (element);
  /** @type {HTMLFormElement} */
  const form = one(card, "form");
  const reason = one(card, ".reason");
  form.addEventListener("input", () => reason.replaceChildren());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = String(new FormData(form).get("answer"));
    const verdict = card.dataset.numbers ? judge(typed, JSON.parse(card.dataset.numbers)) : typed;
    /** @type {HTMLTemplateElement | undefined} */
    const known = all(card, "template").map((each) => /** @type {HTMLTemplateElement} */ (each))[Number(verdict)];
    if (verdict === "right") markSolved(card);
    reason.replaceChildren(verdict === "right" ? "" : verdict === "unread" ? say("type_a_number") : `${say("not_quite")} `, known?.content.cloneNode(true) ?? "");
  });
}

/** "right", "unread", or the number of the slip that it matches. @param {string} typed @param {{answer: number, tolerance: number, slips: number[]}} numbers */
function judge(typed, { answer, tolerance, slips }) {
  const text = typed.replace(/[−–]/g, "-").replace(/[\s%]/g, "");
  // A comma may be a decimal point or a thousands separator, and a slash makes a fraction.
  const spellings = [text.replace(",", "."), text.replace(/,(?=\d{3}(?!\d))/g, "")];
  const values = spellings.map((each) => each.split("/").map((part) => (part ? Number(part) : NaN)).reduce((above, below) => above / below)).filter(Number.isFinite);
  const matches = (/** @type {number} */ wanted) => values.some((value) => Math.abs(value - wanted) <= tolerance + 1e-9 * Math.abs(wanted));
  return !values.length ? "unread" : matches(answer) ? "right" : String(slips.findIndex(matches));
}

// Search: finds the passages in which each typed word begins a word, whatever its accents and case.

import { all, one } from "../runtime/dom.js";
import { say } from "../runtime/words.js";

/** @typedef {{page: string, href: string, heading: string, text: string, head: string, body: string}} Passage */

const MOST = 20;
// These scripts put no spaces between words, so each character begins one.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
/** @type {Record<string, string>} */
const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i" };

/** @type {HTMLDialogElement} */
const dialog = one(document, "dialog.search");
/** @type {HTMLInputElement} */
const input = one(dialog, "input");
const [status, list] = [one(dialog, "[role=status]"), one(dialog, "ol")];
const top = new URL(dialog.dataset.top ?? "", location.href);
/** @type {Passage[][]} By file of the index. */
const passages = [];
/** @type {[string, string[][]][][]} */
const loaded = (/** @type {any} */ (globalThis).stagewiseSearch = []);

/** @param {string} text */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[ßøłđæœı]/g, (letter) => PLAIN[letter]);
/** Each word with a space before it. @param {string} text */
const words = (text) => ` ${fold(text).replace(UNSPACED, " $&").replace(/[^\p{L}\p{N}]+/gu, " ")} `;

function show() {
  const terms = words(input.value).split(" ").filter(Boolean).map((term) => ` ${term}`);
  const whole = `${terms.join("")} `;
  const found = passages.flat().filter(({ body }) => terms.length && terms.every((term) => body.includes(term)));
  const score = (/** @type {Passage} */ { head, body }) =>
    8 * Number(head === whole) + (4 * terms.filter((term) => head.includes(term)).length) / terms.length + Number(body.includes(whole));
  const best = found.map((passage) => ({ passage, points: score(passage) })).sort((a, b) => b.points - a.points);
  list.replaceChildren(...best.slice(0, MOST).map(({ passage }) => result(passage, terms)));
  status.textContent = !terms.length ? "" : found.length ? say("results", { number: found.length }) : say("nothing_found");
}

/** @param {Passage} passage @param {string[]} terms */
function result({ page, href, heading, text }, terms) {
  const make = (/** @type {string} */ tag, /** @type {(Node | string)[]} */ ...children) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };
  const matches = (/** @type {string} */ word) => terms.some((term) => words(word).includes(term));
  const marked = (/** @type {string[]} */ parts) => parts.flatMap((word) => [matches(word) ? make("mark", word) : word, " "]);
  const parts = text.split(" ");
  const start = Math.max(0, parts.findIndex(matches) - 8);
  const excerpt = make("span", start ? "… " : "", ...marked(parts.slice(start, start + 28)), start + 28 < parts.length ? "…" : "");
  const link = make("a", make("b", ...marked(heading.split(" "))), page === heading ? "" : make("small", page), excerpt);
  return make("li", Object.assign(link, { href }));
}

for (let number = 0; number < Number(dialog.dataset.files); number++) {
  const script = document.createElement("script");
  script.src = new URL(`${dialog.dataset.folder}${number}.js`, top).href;
  script.onerror = () => (status.textContent = say("search_did_not_load"));
  script.onload = () => {
    passages[number] = loaded[number].flatMap(([url, found]) =>
      found.map(([anchor, heading, text]) => {
        const href = new URL(`./${url}index.html${anchor && "#"}${encodeURIComponent(anchor)}`, top).href;
        return { page: found[0][1], href, heading, text, head: words(heading), body: words(`${heading} ${text}`) };
      }),
    );
    show();
  };
  document.head.append(script);
}

input.addEventListener("input", show);
dialog.addEventListener("keydown", (event) => {
  const stops = [input, ...all(list, "a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step && !(event.key === "Enter" && event.target === input)) return;
  event.preventDefault();
  if (step) stops.at((stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step) % stops.length)?.focus();
  else stops[1]?.click();
});

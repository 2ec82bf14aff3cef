// Scores the reader's message with the word counts that Python made.

import { remember } from "../_shared/remember.js";
import { addingUp, asShown, signed } from "../_shared/signs.js";

/**
 * @typedef {object} Settings
 * @property {string} words the vocabulary, joined by spaces
 * @property {number[][]} counts of each word in ham, and in spam
 * @property {number[]} totals
 * @property {number} bars the most that the words may take
 */
/** @typedef {{label: string, kind: string, evidence: number, ham?: number, spam?: number}} Bar */

const MOST_NAMED = 4;
const LONGEST_NAMED = 16;

// A Map, because a message may well hold the word "constructor".
const vocabulary = remember(
  (/** @type {string} */ words) => new Map(words.split(" ").map((word, i) => [word, i])),
);

/** How often each word occurs, in order of first appearance. @param {string} text */
function tally(text) {
  const plain = text.normalize("NFKC").toLowerCase().replaceAll("’", "'").replace(/\p{Cf}/gu, "");
  /** @type {Map<string, number>} */
  const times = new Map();
  for (const [word] of plain.matchAll(/[\p{L}\p{N}](?:'?[\p{L}\p{N}]|\p{M})*|[£$€]/gu)) {
    times.set(word, (times.get(word) ?? 0) + 1);
  }
  return times;
}

/** @param {number} evidence */
const side = (evidence) => (evidence > 0 ? "spam" : "ham");
/** @param {Bar[]} bars */
const sum = (bars) => bars.reduce((total, { evidence }) => total + evidence, 0);

/** @param {string} text @param {number} smoothing @param {Settings} settings */
function weigh(text, smoothing, { words, counts, totals }) {
  const index = vocabulary(words);
  return [...tally(text)].map(([word, times]) => {
    const label = times > 1 ? `${times} × ${word}` : word;
    const i = index.get(word);
    if (i === undefined) return { word, label, kind: "unknown", evidence: 0, ham: 0, spam: 0 };
    const [ham, spam] = counts.map((own, c) => (own[i] + smoothing) / (totals[c] + smoothing * index.size));
    const evidence = times * Math.log(spam / ham);
    return { word, label, kind: side(evidence), evidence, ham: counts[0][i], spam: counts[1][i] };
  });
}

/** The strongest words keep their bars, and the others share one. @param {Bar[]} words @param {number} room */
function shortened(words, room) {
  if (words.length <= room) return words;
  const rest = words.toSorted((a, b) => Math.abs(b.evidence) - Math.abs(a.evidence)).slice(room - 1);
  const merged = new Set(rest);
  const evidence = sum(rest);
  const kind = rest.every((word) => word.kind === "unknown") ? "unknown" : side(evidence);
  return [...words.filter((word) => !merged.has(word)), { label: `${rest.length} others`, kind, evidence }];
}

/**
 * Each bar starts where the last one ended, and the amounts add up to the verdict's as written. The words are
 * rounded among themselves, so that the prior changes none of them.
 * @param {number} prior @param {Bar[]} words @param {number} score
 */
function waterfall(prior, words, score) {
  /** @type {Bar[]} */
  const bars = [
    { label: "Prior", kind: "prior", evidence: prior },
    ...words,
    { label: "Verdict", kind: "verdict", evidence: score },
  ];
  const shares = addingUp(words.map(({ evidence }) => evidence));
  const total = asShown(score, 2);
  const hundredths = [shares.reduce((rest, share) => rest - share, total), ...shares, total];
  let end = 0;
  return bars.map(({ label, kind, evidence, ham, spam }, place) => {
    const start = kind === "verdict" ? 0 : end;
    end = start + evidence;
    const seen = ham === undefined ? "–" : `${spam} in spam, ${ham} in ham`;
    const amount = kind === "unknown" ? "unknown" : signed(hundredths[place] / 100);
    return { place, label, kind, start, end, seen, amount };
  });
}

/** @param {number} count of different words @param {string[]} unknown */
function remark(count, unknown) {
  if (!count) return "There are no words, so the verdict is the prior.";
  if (unknown.length === count) return "The filter knows none of these words, so the verdict is the prior.";
  if (!unknown.length) return "The filter knows every word.";
  const named = unknown.slice(0, MOST_NAMED).map((word) => {
    const letters = [...word];
    return letters.length > LONGEST_NAMED ? `${letters.slice(0, LONGEST_NAMED).join("")}…` : word;
  });
  const more = unknown.length > MOST_NAMED ? ` and ${unknown.length - MOST_NAMED} more` : "";
  return `Unknown, and so ignored: ${named.join(", ")}${more}.`;
}

/** Never 0% or 100%, which the filter does not mean. @param {number} probability */
function percent(probability) {
  if (probability > 0.999) return "over 99.9%";
  return probability < 0.001 ? "under 0.1%" : `${(100 * probability).toFixed(1)}%`;
}

/** @param {{state: Record<string, any>, tables: {message: {text: string}[]}, data: Settings}} input */
export function update({ state, tables: { message }, data }) {
  const words = weigh(message[0].text, state.smoothing, data);
  const prior = Math.log(state.prior / (1 - state.prior));
  const score = prior + sum(words);
  const verdict = ["Ham", "Toss-up", "Spam"][1 + Math.sign(asShown(score, 2))];
  const probability = 1 / (1 + Math.exp(-score));
  const unknown = words.filter(({ kind }) => kind === "unknown").map(({ word }) => word);
  const loaded = ["claim", "free", "prize"].every((needed) => words.some(({ word }) => word === needed));
  return {
    tables: { bars: waterfall(prior, shortened(words, data.bars), score) },
    readouts: {
      verdict,
      probability: percent(probability),
      remark: remark(words.length, unknown),
    },
    flags: { smuggled: loaded && state.smoothing === 1 && state.prior >= 0.3 && verdict === "Ham" },
  };
}

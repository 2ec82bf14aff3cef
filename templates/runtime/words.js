// The interface's words, in the page's language. The build puts them in front of each script.

/** @param {string} name @param {Record<string, unknown>} [values] What fills each `{name}` in the words. */
export function say(name, values = {}) {
  /** @type {Record<string, Record<string, string>>} */
  const languages = /** @type {any} */ (globalThis).stagewiseWords;
  const language = document.documentElement.lang.toLowerCase();
  const words = languages[language] ?? languages[language.split("-")[0]] ?? languages.default;
  return words[name].replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

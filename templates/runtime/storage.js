// What the browser remembers about a page. With storage blocked, it lasts as long as the page does.

const PREFIX = "stagewise:";

/** The same key for a page, whether or not its address names index.html. @param {string} kind @param {string} page */
const keyOf = (kind, page) => `${PREFIX}${new URL(page, location.href).pathname.replace(/index\.html$/, "")}:${kind}`;

/** @param {string} kind @param {string} [page] @returns {unknown} */
export function recall(kind, page = location.href) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(kind, page)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} kind @param {unknown} value Null forgets it. @param {string} [page] */
export function remember(kind, value, page = location.href) {
  try {
    if (value === null) localStorage.removeItem(keyOf(kind, page));
    else localStorage.setItem(keyOf(kind, page), JSON.stringify(value));
  } catch {
    // Blocked or full.
  }
}

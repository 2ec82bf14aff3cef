// The page's live figures, each started when it is first wanted.

/** @import { LiveFigure } from "./figure.js" */

/** @type {Map<string, Promise<LiveFigure>>} */
const figures = new Map();
/** @type {(element: HTMLElement) => Promise<LiveFigure>} */
let start;

/** @param {typeof start} starter */
export const startWith = (starter) => (start = starter);

export const started = () => [...figures.keys()];

/** A figure shows its own failure to load, so nothing else need. @param {string} id @param {(figure: LiveFigure) => unknown} [act] */
export function use(id, act) {
  const figure = figures.get(id) ?? start(/** @type {HTMLElement} */ (document.getElementById(id)));
  figures.set(id, figure);
  return figure.then(act, () => figures.delete(id));
}

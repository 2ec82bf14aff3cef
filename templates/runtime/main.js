// Brings each figure to life as it nears the viewport, and follows the prose's links into figures.

import { positionOf } from "./controls.js";
import { all, onClick } from "./dom.js";
import { LiveFigure, showFailure } from "./figure.js";
import { load } from "./load.js";
import { bareAddress, readState } from "./url.js";
import { wireCharts, wireControls } from "./wiring.js";

/** @type {Map<string, Promise<LiveFigure>>} */
const figures = new Map();

/** The figure with this id, which is started if need be. @param {string} id */
function find(id) {
  const figure = figures.get(id) ?? start(/** @type {HTMLElement} */ (document.getElementById(id)));
  figures.set(id, figure);
  return figure;
}

/** @param {HTMLElement} element */
async function start(element) {
  element.dataset.state = "loading";
  const manifest = await load(element.dataset.source ?? "").catch((failure) => {
    figures.delete(element.id);
    showFailure(element, failure);
    throw failure;
  });
  const figure = new LiveFigure(element, manifest, find);
  const state = readState(element.id, figure.manifest.controls, location.search);
  // Inputs that the reader moved while the figure was loading stay moved.
  for (const input of /** @type {HTMLInputElement[]} */ (all(element, "input"))) {
    const control = figure.control(input.name);
    const position = control?.slider || input.checked ? positionOf(input, control) : control?.opening;
    if (position !== control?.opening) state[input.name] = position;
  }
  expose(figure);
  wireControls(figure);
  wireCharts(figure);
  await figure.show(state);
  figure.challenges.check(figure.frame);
  return figure;
}

/** `element.stagewise`, for tests and for the curious. @param {LiveFigure} figure */
function expose(figure) {
  const stagewise = {
    get state() {
      return figure.frame.values;
    },
    get views() {
      return figure.charts.map(({ view }) => view);
    },
    get settled() {
      return figure.settled;
    },
    rows: (/** @type {number} */ panel) => figure.panels[panel].rows,
  };
  Object.assign(figure.element, { stagewise });
}

/** The figure shows its own failure to load, so nothing else need. @param {string} id @param {(figure: LiveFigure) => unknown} [act] */
const use = (id, act) => find(id).then(act, () => {});

const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      nearing.unobserve(target);
      use(target.id);
    }
  },
  { rootMargin: "400px" },
);

for (const element of all(document, "figure[data-source]")) {
  nearing.observe(element);
  element.addEventListener("focusin", () => use(element.id), { once: true });
  element.addEventListener("submit", (event) => event.preventDefault());
  onClick(element, ".failure button", () => use(element.id, (figure) => figure.show({})));
}

onClick(document.body, "a.state-link", (link, event) => {
  const { search, hash, pathname } = new URL(link.getAttribute("href") ?? "", bareAddress());
  const id = decodeURIComponent(hash.slice(1));
  const here = pathname === location.pathname && document.getElementById(id)?.dataset.source;
  if (!here || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // A history entry of its own lets Back return to the sentence.
  history.pushState(null, "", location.href);
  use(id, (figure) => figure.visit(readState(id, figure.manifest.controls, search)));
});

onClick(document.body, ".challenge button", ({ dataset }) =>
  use(dataset.figure ?? "", (figure) => figure.challenges.begin(dataset.challenge ?? "")),
);

addEventListener("popstate", () => {
  for (const id of figures.keys()) {
    use(id, (figure) => {
      figure.player.stop();
      figure.show(readState(id, figure.manifest.controls, location.search));
    });
  }
});

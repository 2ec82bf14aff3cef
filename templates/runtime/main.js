// Brings each figure to life as it nears the viewport, and follows the prose's links into figures.

import { positionOf } from "./controls.js";
import { bring, putBack } from "./docking.js";
import { all, onClick } from "./dom.js";
import { showFailure } from "./failure.js";
import { LiveFigure } from "./figure.js";
import { entry, record } from "./history.js";
import { load } from "./load.js";
import { startWith, use } from "./registry.js";
import { recall } from "./storage.js";
import { bareAddress, readState } from "./url.js";
import { visit } from "./visits.js";
import { wireCharts, wireControls } from "./wiring.js";
import { say } from "./words.js";
import { checkedWork, splitFragment, unpackWork } from "./work.js";

/** @param {string} id */
const isInAddress = (id) => [...new URLSearchParams(location.search).keys()].some((key) => key.startsWith(`${id}.`));

startWith(async (element) => {
  element.dataset.state = "loading";
  const manifest = await load(element.dataset.source ?? "").catch((failure) => {
    showFailure(element, failure);
    throw failure;
  });
  const figure = new LiveFigure(element, manifest);
  const state = readState(element.id, figure.manifest.controls, location.search);
  expose(figure);
  wireControls(figure);
  wireCharts(figure);
  restoreWork(figure);
  // What the reader moved or typed while the figure was loading stays.
  for (const input of /** @type {HTMLInputElement[]} */ (all(element, "input"))) {
    const control = figure.control(input.name);
    const position = control?.slider || input.checked ? positionOf(input, control) : control?.opening;
    if (position !== control?.opening) state[input.name] = position;
  }
  const box = element.querySelector("textarea");
  if (box && box.value !== box.defaultValue) figure.edits(manifest.textBox.table).replace([{ text: box.value }]);
  await figure.show(state, false);
  if (Object.keys(figure.work).length && splitFragment(location.hash).id !== element.id) record(figure);
  return figure;
});

/** From a shared link, else from this entry of the history, else from the reader's last time here. @param {LiveFigure} figure */
function restoreWork(figure) {
  const { id } = figure.element;
  const { id: named, packed } = splitFragment(location.hash);
  const isShared = named === id && packed !== undefined;
  const own = checkedWork(entry().work[id] ?? (isShared || !(isInAddress(id) || named === id) ? recall(`work:${id}`) : null), figure.manifest);
  const shared = isShared ? checkedWork(unpackWork(packed), figure.manifest) : own;
  for (const [table, edits] of figure.input.edits) {
    edits.replace(own?.[table] ?? null);
    edits.replace(shared?.[table] ?? null);
  }
  if (isShared && !shared) figure.toast(say("link_damaged"));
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

const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      nearing.unobserve(target);
      use(target.id);
    }
  },
  { rootMargin: "400px" },
);

const figures = all(document, "figure[data-source]");
for (const element of figures) {
  nearing.observe(element);
  element.addEventListener("focusin", () => use(element.id), { once: true });
  element.addEventListener("submit", (event) => event.preventDefault());
  onClick(element, ".failure button", () => use(element.id, (figure) => figure.show({}, false)));
  onClick(element, ".put-back", putBack);
  onClick(element, ".settings", (button) => (button.ariaExpanded = String(button.ariaExpanded !== "true")));
}

/** Goes to the figure that an address is about, where the browser cannot tell from the fragment alone. */
function goToLinkedFigure() {
  const { id, packed } = splitFragment(location.hash);
  figures.find((figure) => (id ? figure.id === id && packed !== undefined : isInAddress(figure.id)))?.scrollIntoView({ behavior: "instant" });
}

if (!history.state) goToLinkedFigure();
addEventListener("hashchange", () => {
  const { id, packed } = splitFragment(location.hash);
  if (packed === undefined || !figures.some((figure) => figure.id === id)) return;
  goToLinkedFigure();
  use(id, (figure) => figure.adopt(figure.state, checkedWork(unpackWork(packed), figure.manifest) ?? figure.work));
});

onClick(document.body, "a.state-link, a.figure-link", (link, event) => {
  const { search, hash, pathname } = new URL(link.getAttribute("href") ?? "", bareAddress());
  const element = figures.find(({ id }) => id === splitFragment(hash).id);
  if (!element || pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches(".figure-link")) bring(element, link);
  else use(element.id, (figure) => visit(figure, readState(element.id, figure.manifest.controls, search), link));
});

onClick(document.body, ".challenge [data-challenge]", (button) => {
  const { figure: id = "", challenge = "" } = button.dataset;
  use(id, (figure) => visit(figure, figure.manifest.challenges[challenge].start, button, { challenge }));
});

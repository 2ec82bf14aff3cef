// "Share or save": a link, an embed snippet, files, and the whole screen.

import { copy, one } from "./dom.js";
import { figureCsv, standaloneSvg, vegaLite } from "./exports.js";
import { save } from "./saving.js";
import { bareAddress, withState } from "./url.js";
import { asFragment } from "./work.js";

/** @import { LiveFigure } from "./figure.js" */

/** @param {LiveFigure} figure @param {HTMLElement} button */
export async function take(figure, button) {
  const { element } = figure;
  const { id } = element;
  const { take: what, chart: number } = button.dataset;
  const linkTo = (/** @type {string} */ page) => `${withState(page, id, figure.manifest.controls, figure.state)}#${id}${asFragment(figure.work)}`;
  const alone = linkTo(new URL(element.dataset.alone ?? "", bareAddress()).href);
  if (what === "link") return copy(button, linkTo(bareAddress()));
  if (what === "alone") return button.setAttribute("href", alone);
  if (what === "embed") return copy(button, embedding(element, alone));
  if (what === "screen") return fillScreen(element);
  await figure.settled;
  if (what === "csv") return save(`${id}.csv`, figureCsv(figure), "text/csv");
  const chart = figure.charts[Number(number) - 1];
  if (what === "svg") return save(`${id}-${number}.svg`, standaloneSvg(chart), "image/svg+xml");
  if (what === "png") return save(`${id}-${number}.png`, await asPng(standaloneSvg(chart)), "image/png");
  return save(`${id}-${number}.vl.json`, vegaLite(chart, figure.frame), "application/json");
}

/** @param {HTMLElement} element @param {string} src */
function embedding(element, src) {
  const frame = document.createElement("iframe");
  const height = Math.max(520, Math.min(900, element.offsetHeight + 80));
  const attributes = { src: src.replace(/#[^&]*$/, ""), title: document.title, width: "100%", height, loading: "lazy", allow: "fullscreen; clipboard-write", style: "border: 0" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, String(value));
  return frame.outerHTML;
}

/** At three times its size, to stay sharp on a slide. @param {string} svg @returns {Promise<Blob>} */
async function asPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 3 * image.width, height: 3 * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob((png) => done(/** @type {Blob} */ (png))));
}

/** Where the browser refuses a true full screen, as on an iPhone, the figure still covers the window. @param {HTMLElement} element */
function fillScreen(element) {
  const showing = new AbortController();
  const { signal } = showing;
  const { scrollY } = window;
  // Vega's own brushes take no account of magnification.
  const magnify = () => element.style.setProperty("--magnified", element.querySelector(".selects") ? "1" : String(Math.max(1, Math.min(innerWidth / 900, innerHeight / 520))));
  function leave() {
    showing.abort();
    element.classList.remove("full-screen");
    if (document.fullscreenElement) document.exitFullscreen();
    scrollTo({ top: scrollY, behavior: "instant" });
    one(element, ".take summary").focus({ preventScroll: true });
  }
  /** @type {HTMLDetailsElement} */ (one(element, ".take")).open = false;
  element.classList.add("full-screen");
  element.focus();
  magnify();
  addEventListener("resize", magnify, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && leave(), { signal });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave(), { signal });
  one(element, ".put-back").addEventListener("click", leave, { signal });
  element.requestFullscreen?.().catch(() => {});
}

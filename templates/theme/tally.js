// The reader's progress, on the lessons' cards.

import { all } from "../runtime/dom.js";
import { solvedOn } from "../runtime/progress.js";
import { remember } from "../runtime/storage.js";
import { say } from "../runtime/words.js";

export function showTallies() {
  const tallies = all(document, "[data-tasks]");
  /** @type {HTMLElement | null} */
  const summary = document.querySelector(".progress");

  function show() {
    let [done, total] = [0, 0];
    for (const tally of tallies) {
      const tasks = (tally.dataset.tasks ?? "").split(" ");
      const solved = solvedOn(tally.dataset.page).filter((id) => tasks.includes(id)).length;
      tally.textContent = solved ? say("tally", { solved, total: tasks.length }) : "";
      [done, total] = [done + solved, total + tasks.length];
    }
    summary?.querySelector("span")?.replaceChildren(say("tally", { solved: done, total }));
    summary?.toggleAttribute("hidden", !done);
  }

  summary?.querySelector("button")?.addEventListener("click", () => {
    for (const { dataset } of tallies) remember("solved", null, dataset.page);
    show();
  });
  show();
  addEventListener("pageshow", show); // Back may bring the page out of the browser's cache, as it was.
}

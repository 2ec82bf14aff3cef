// What the theme adds to a page that already reads without it.

import { restoreSolved } from "../runtime/progress.js";
import { addCopyButton } from "./copy.js";
import { connectSearch } from "./finder.js";
import { connectQuestion } from "./questions.js";
import { followReader } from "./contents.js";
import { closeWhenDone } from "./menus.js";
import { reachByKeyboard } from "./scrollers.js";
import { connectSwitch } from "./switch.js";
import { showTallies } from "./tally.js";

document.querySelectorAll(".theme-switch").forEach(connectSwitch);
document.querySelectorAll(".contents-rail").forEach(followReader);
document.querySelectorAll(".highlight").forEach(addCopyButton);
document.querySelectorAll("pre, .formula, .table-scroll, .article > :not(figure):has(math)").forEach(reachByKeyboard);
document.querySelectorAll(".site-header details").forEach((menu) => closeWhenDone(/** @type {HTMLDetailsElement} */ (menu)));
document.querySelectorAll("dialog.search").forEach(connectSearch);
document.querySelectorAll(".challenge.question").forEach(connectQuestion);
document.querySelector("[data-print]")?.addEventListener("click", () => print());
restoreSolved();
showTallies();

// What the theme adds to a page that already reads without it.

import { addCopyButton } from "./copy.js";
import { followReader } from "./contents.js";
import { reachByKeyboard } from "./scrollers.js";
import { connectSwitch } from "./switch.js";

document.querySelectorAll(".theme-switch").forEach(connectSwitch);
document.querySelectorAll(".contents-rail").forEach(followReader);
document.querySelectorAll(".highlight").forEach(addCopyButton);
document.querySelectorAll("pre, .formula, .table-scroll, .article > :not(figure):has(math)").forEach(reachByKeyboard);

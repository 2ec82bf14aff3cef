// The copy button on a block of code.

import { copy } from "../runtime/dom.js";
import { say } from "../runtime/words.js";

/** @param {Element} block */
export function addCopyButton(block) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "copy-button", ariaLive: "polite" });
  button.textContent = say("copy");
  // Read at the click: a figure's code follows its controls.
  button.addEventListener("click", () => copy(button, (block.querySelector("pre") ?? block).textContent));
  block.append(button);
}

// Opens the search dialog. Its code and its index load only then.

import { one } from "../runtime/dom.js";

/** @param {Element} element */
export function connectSearch(element) {
  const dialog = /** @type {HTMLDialogElement} */ (element);
  /** @type {HTMLScriptElement | undefined} */
  let code;

  function open() {
    if (!dialog.open) dialog.showModal();
    /** @type {HTMLInputElement} */ (one(dialog, "input")).select();
    code ??= document.head.appendChild(Object.assign(document.createElement("script"), { src: dialog.dataset.script }));
  }

  one(document, ".search-button").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("textarea, input:is([type=text], [type=search]), [contenteditable]");
    if (event.key === "Escape" && dialog.open) dialog.close();
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open();
  });
  dialog.addEventListener("click", ({ target }) => target instanceof Element && (target === dialog || target.closest("a")) && dialog.close());
}

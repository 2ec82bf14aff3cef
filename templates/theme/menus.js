// The header's menus close after a choice, a click elsewhere, or Escape.

/** @param {HTMLDetailsElement} menu */
export function closeWhenDone(menu) {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && (!menu.contains(target) || target.closest("a"))) menu.open = false;
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}

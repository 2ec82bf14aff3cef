// Safari lets the keyboard scroll a box only if the box has a tabindex.

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

/**
 * Keep a box in the tab order for as long as it overflows.
 * @param {Element} box
 */
export function reachByKeyboard(box) {
  observer.observe(box);
}

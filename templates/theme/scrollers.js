// A box that scrolls needs a tabindex for the keyboard to reach it. One that fits would be an idle stop.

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

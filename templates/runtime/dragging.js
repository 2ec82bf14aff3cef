// Tells a drag or a tap from a scroll. A mouse or a pen acts at once. A finger acts once it moves sideways, has
// been held still, or lifts; until then the browser is free to scroll or pinch, and nothing changes.

const HOLD_MS = 280;
const SLOP = 8;

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} press
 * @property {(event: PointerEvent) => void} move
 * @property {() => void} [lift]
 * @property {() => void} [abandon] A second finger came down, so it was a pinch after all.
 * @property {(event: PointerEvent) => boolean} [grabs] Whether a finger has landed on something to drag.
 */

/** @param {HTMLElement} element Its `touch-action` leaves vertical panning to the browser. @param {Drag} drag */
export function onDrag(element, drag) {
  /** @type {PointerEvent | null} */
  let start = null;
  let isActive = false;
  let holding = 0;

  function begin() {
    clearTimeout(holding);
    if (!start || isActive) return;
    isActive = true;
    drag.press(start);
  }

  /** @param {() => void} [finish] */
  function end(finish) {
    clearTimeout(holding);
    if (isActive) finish?.();
    [start, isActive] = [null, false];
  }

  const keep = (/** @type {Event} */ event) => isActive && event.cancelable && event.preventDefault();

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    start = event;
    element.setPointerCapture(event.pointerId);
    // A touch stays with the mark that it began on, also once a redraw has taken that mark out of the chart.
    event.target?.addEventListener("touchmove", keep, { passive: false });
    if (event.pointerType !== "touch" || drag.grabs?.(event)) begin();
    else holding = setTimeout(begin, HOLD_MS);
  });
  document.addEventListener("pointerdown", ({ isPrimary }) => isPrimary || end(drag.abandon ?? drag.lift));
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    const [across, down] = [Math.abs(event.clientX - start.clientX), Math.abs(event.clientY - start.clientY)];
    if (!isActive && down > SLOP && down >= across) end();
    else if (across > SLOP) begin();
    if (isActive) drag.move(event);
  });
  element.addEventListener("pointerup", ({ pointerId }) => {
    if (pointerId !== start?.pointerId) return;
    begin();
    end(drag.lift);
  });
  element.addEventListener("pointercancel", () => end(drag.abandon ?? drag.lift));
  for (const type of ["touchmove", "contextmenu"]) element.addEventListener(type, keep, { passive: false });
}

// The next player's buttons can be in place before the second half of a double tap. For that long, a disc covers the
// spot that was tapped. The rest of the page takes taps as ever.

import { h } from "./dom.js";

const DOUBLE_TAP = 250; // Milliseconds. A finger that bounces is quicker, and one that means it is slower.
const REACH = 32; // Pixels.

/** @typedef {{x: number, y: number, at: number}} Tap */
/** @type {Tap | null} */
let latest = null;
/** The tap whose second half may still come. Any other tap or key ends the wait. @type {Tap | null} */
let guarded = null;

/** @param {Tap} first @param {Tap} second */
const isDouble = (first, second) =>
  second.at - first.at < DOUBLE_TAP && Math.hypot(second.x - first.x, second.y - first.y) <= REACH;

/** A busy tablet hears of taps late or bunched, so the finger's own times decide, and not the disc's. */
function judge(/** @type {MouseEvent} */ event) {
  if (!event.detail) return; // A key has no spot.
  const tap = { x: event.clientX, y: event.clientY, at: event.timeStamp };
  if (guarded && isDouble(guarded, tap)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  [guarded, latest] = [null, tap];
  if (event.target instanceof Element && event.target.matches(".just-tapped")) {
    const under = document.elementsFromPoint(tap.x, tap.y).find((each) => each.matches("button, label, summary"));
    if (under instanceof HTMLElement) under.click();
  }
}
addEventListener("click", judge, true);
addEventListener(
  "keydown",
  () => {
    [guarded, latest] = [null, null];
  },
  true,
);

/** When the finger came down for what is being done, or the present for a key. */
export const tapTime = () => latest?.at ?? performance.now();

/** To be called when the latest tap changes what is under it. @param {Element} [within] A dialog that stays open. */
export function absorbDoubleTap(within = document.body) {
  if (!latest) return;
  /** @type {HTMLElement} */
  const disc = h("div.just-tapped", {
    "--x": `${latest.x}px`,
    "--y": `${latest.y}px`,
    "--reach": `${REACH}px`,
    onmousedown: (/** @type {Event} */ event) => event.preventDefault(), // The focus stays in the controls.
  });
  [guarded, latest] = [latest, null];
  within.append(disc);
  let leaving = setTimeout(() => disc.remove(), DOUBLE_TAP);
  // A press whose target is gone by its release makes no click, so the disc stays until it is let go.
  disc.addEventListener("pointerdown", (event) => {
    clearTimeout(leaving);
    disc.setPointerCapture(event.pointerId);
  });
  disc.addEventListener("lostpointercapture", () => {
    leaving = setTimeout(() => disc.remove(), DOUBLE_TAP);
  });
}

// The next player's buttons can be in place before the second half of a double tap. For that long, a disc covers the
// spot that was tapped. The rest of the page takes taps as ever.

import { h } from "./dom.js";

const DOUBLE_TAP = 250; // Milliseconds. A finger that bounces is quicker, and one that means it is slower.

/** @type {MouseEvent | null} */
let tap = null;

addEventListener(
  "click",
  (event) => {
    tap = event.detail ? event : null; // A key has no spot.
  },
  true,
);

/** To be called when the latest tap changes what is under it. @param {Element} [within] A dialog that stays open. */
export function absorbDoubleTap(within = document.body) {
  if (!tap) return;
  const disc = h("div.just-tapped", {
    "--x": `${tap.clientX}px`,
    "--y": `${tap.clientY}px`,
    onmousedown: (/** @type {Event} */ event) => event.preventDefault(), // The focus stays in the controls.
  });
  tap = null;
  within.append(disc);
  setTimeout(() => disc.remove(), DOUBLE_TAP);
}

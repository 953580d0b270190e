// Which part of a board's window is left once the bars and sheets that lie over it are taken away.

const NARROWEST = 48; // pixels: a thinner strip is no place to show anything

/** The elements that may lie over the board. */
export const covers = () => [...document.querySelectorAll("[data-covers-board]")];

/**
 * The parts of `box` above, below, left of and right of `cover`. They overlap at the corners.
 * @param {DOMRect} box
 * @param {DOMRect} cover
 */
function around(box, cover) {
  const across = Math.min(box.right, cover.right) - Math.max(box.left, cover.left);
  const down = Math.min(box.bottom, cover.bottom) - Math.max(box.top, cover.top);
  // Neighbours can overlap by a fraction of a pixel.
  if (across < 1 || down < 1) return [box];
  return [
    new DOMRect(box.left, box.top, box.width, cover.top - box.top),
    new DOMRect(box.left, cover.bottom, box.width, box.bottom - cover.bottom),
    new DOMRect(box.left, box.top, cover.left - box.left, box.height),
    new DOMRect(cover.right, box.top, box.right - cover.right, box.height),
  ].filter((part) => Math.min(part.width, part.height) >= NARROWEST);
}

/**
 * The largest rectangle in `box` that nothing covers, or `box` itself if none is left.
 * @param {DOMRect} box
 * @returns {DOMRect}
 */
export function uncoveredPart(box) {
  let parts = [box];
  for (const cover of covers()) parts = parts.flatMap((part) => around(part, cover.getBoundingClientRect()));
  return parts.sort((a, b) => b.width * b.height - a.width * a.height)[0] ?? box;
}

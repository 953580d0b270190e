// Runs in the page for test_sizes.py: what on it cannot be pressed or read, as a list of sentences.

(() => {
  const PRESSABLE = ":is(button, a[href], [role=button], textarea, select, input):not(:disabled)";
  const SMALLEST_PRINT = 9; // pixels
  const SLACK = 2; // pixels
  const MOST_FAULTS = 8;

  const all = (selector, root = document) => (selector ? [...root.querySelectorAll(selector)] : []);
  const boxOf = (element) => element.getBoundingClientRect();
  const centreOf = (box) => [box.left + box.width / 2, box.top + box.height / 2];
  const around = (element) => (element && element !== document.body ? [element, ...around(element.parentElement)] : []);
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

  async function frames(count) {
    for (let left = count; left; left--) await new Promise(requestAnimationFrame);
  }

  /** Drawn for the eye, and not only for a screen reader. */
  function shown(element) {
    const drawn = element.checkVisibility({ visibilityProperty: true });
    return drawn && !around(element).some((each) => getComputedStyle(each).clipPath === "inset(50%)");
  }

  function nameOf(element) {
    if (!element) return "the edge of the window";
    const words = element.getAttribute("aria-label") ?? element.dataset.place ?? element.textContent;
    const own = element.id ? `#${element.id}` : [element.localName, ...element.classList].join(".");
    const within = element.id ? "" : `#${element.closest("[id]")?.id} `;
    return `${within}${own} “${words.trim().replace(/\s+/g, " ").slice(0, 40)}”`;
  }

  const hitAt = (element) => document.elementFromPoint(...centreOf(boxOf(element)));

  /** A target is pressed by any of its parts, or through the board if it takes no events itself. */
  function pressable(element, board, targets) {
    const through = board.contains(element) && getComputedStyle(element).pointerEvents === "none";
    return (through ? board : (targets && element.closest(targets)) || element).contains(hitAt(element));
  }

  /** Scroll the lists that an element is in. Nobody thinks of scrolling the board, or a box with none of its kind in sight. */
  function scrollTo(element, inSight, board) {
    for (const list of around(element.parentElement)) {
      if (list.contains(board) || !inSight.some((each) => list.contains(each))) continue;
      const [style, [x, y], [midX, midY]] = [getComputedStyle(list), centreOf(boxOf(element)), centreOf(boxOf(list))];
      const [left, top] = [scrolls(style.overflowX) ? x - midX : 0, scrolls(style.overflowY) ? y - midY : 0];
      list.scrollBy({ left, top, behavior: "instant" });
    }
  }

  /** Drag the board until an element is in its middle, or as far as the camera allows. */
  async function panTo(element, world, board) {
    const [[x, y], [midX, midY]] = [centreOf(boxOf(element)), centreOf(boxOf(board))];
    if (Math.hypot(midX - x, midY - y) < 20) return; // that would be a tap
    const pointer = (type, clientX, clientY) =>
      world.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true, isPrimary: true, pointerId: 9 }));
    pointer("pointerdown", x, y);
    pointer("pointermove", midX, midY);
    await frames(1);
    pointer("pointerup", midX, midY);
    await frames(2);
  }

  /** Whether a line of text runs out of a box that cannot be scrolled. */
  function cut(line, parent) {
    let [across, down] = [true, true];
    const middle = centreOf(line)[1];
    const outside = (box) =>
      (across && (line.left < box.left - SLACK || line.right > box.right + SLACK)) ||
      (down && (middle - line.height / 4 < box.top || middle + line.height / 4 > box.bottom));
    for (const each of around(parent)) {
      const { overflowX, overflowY, position } = getComputedStyle(each);
      across &&= !scrolls(overflowX);
      down &&= !scrolls(overflowY);
      if (overflowX !== "visible" && outside(boxOf(each))) return true;
      if (position === "fixed") break;
    }
    return outside(new DOMRect(0, 0, innerWidth, innerHeight));
  }

  function wordFault(element) {
    const [walker, range] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), new Range()];
    let some = false;
    while (walker.nextNode()) {
      const { parentElement: parent, data } = walker.currentNode;
      if (!data.trim() || parent.closest("svg") || !shown(parent)) continue;
      some = true;
      range.selectNode(walker.currentNode);
      const size = Number.parseFloat(getComputedStyle(parent).fontSize);
      if (size < SMALLEST_PRINT) return `has “${data.trim()}” in print of ${size.toFixed(1)} px`;
      if ([...range.getClientRects()].some((line) => cut(line, parent))) return `has “${data.trim()}” cut off`;
    }
    const namedIcon = element.matches(PRESSABLE) && element.textContent.trim() && all("svg, img", element).some(shown);
    return some || namedIcon || element.matches("[aria-label], [aria-labelledby], [title], svg *, input, textarea")
      ? ""
      : "shows no words";
  }

  function shareOf(board) {
    const overlap = (...boxes) => {
      const width = Math.min(...boxes.map((box) => box.right)) - Math.max(...boxes.map((box) => box.left));
      const height = Math.min(...boxes.map((box) => box.bottom)) - Math.max(...boxes.map((box) => box.top));
      return Math.max(0, width) * Math.max(0, height);
    };
    const seen = [boxOf(board), boxOf(document.getElementById("stage")), new DOMRect(0, 0, innerWidth, innerHeight)];
    const covered = all("[data-covers-board]").reduce((sum, cover) => sum + overlap(...seen, boxOf(cover)), 0);
    return (overlap(...seen) - covered) / (innerWidth * innerHeight);
  }

  /** The selectors are those of `Layout` in test_sizes.py. */
  window.faultsOnScreen = async (selectors) => {
    await frames(3); // a camera takes two to follow a change of size
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
    const [[board], [world]] = [all(selectors.board), all(selectors.world)];
    const sheet = all("dialog:modal").at(-1) ?? all(selectors.sheets).find(shown);
    const offered = sheet
      ? all(PRESSABLE, sheet)
      : [
          ...all(`:is(.top, .play, .tabs) ${PRESSABLE}`),
          ...all(selectors.targets).filter((each) => !each.querySelector(PRESSABLE)),
        ];
    const controls = offered.filter(shown);
    const faults = [];

    if (!controls.some((each) => sheet || each.closest(".play"))) faults.push("nothing is on offer");
    if (shareOf(board) < 1 / 3) faults.push(`the board has ${Math.floor(shareOf(board) * 100)}% of the window`);
    const needed = sheet
      ? all(selectors.words, sheet)
      : [...all("#prompt-bar").filter(shown), ...all(selectors.words).filter((each) => !each.closest("dialog"))];
    for (const element of [...needed, ...controls]) {
      const fault = wordFault(element);
      if (fault) faults.push(`${nameOf(element)} ${fault}`);
    }

    const inSight = controls.filter((each) => pressable(each, board, selectors.targets));
    let left = controls.filter((each) => !inSight.includes(each));
    while (left.length && faults.length < MOST_FAULTS) {
      const element = left.shift();
      if (world?.contains(element)) await panTo(element, world, board);
      else scrollTo(element, inSight, board);
      if (!pressable(element, board, selectors.targets))
        faults.push(`${nameOf(element)} is under ${nameOf(hitAt(element))}`);
      left = left.filter((each) => !pressable(each, board, selectors.targets));
    }
    return faults;
  };
})();

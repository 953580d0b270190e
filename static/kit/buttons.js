// Rows of buttons that a script draws again at every update.

/** @param {Element} element */
const identity = (element) => `${element.id}|${element.ariaLabel}|${element.textContent}`;

/**
 * Make `fresh` the children of `row`, keeping each old one that reads the same, with the new class, state and
 * `onclick`. A button that left the page while it was held down would lose that press, and its focus.
 * @param {Element} row
 * @param {HTMLElement[]} fresh
 */
export function redrawRow(row, fresh) {
  const old = new Map([...row.children].map((child) => [identity(child), child]));
  const wanted = fresh.map((made) => {
    const kept = old.get(identity(made));
    if (!(kept instanceof HTMLButtonElement && made instanceof HTMLButtonElement)) return made;
    old.delete(identity(made));
    const { className, disabled, ariaPressed, onclick } = made;
    return Object.assign(kept, { className, disabled, ariaPressed, onclick });
  });
  for (const child of [...row.children]) if (!wanted.some((each) => each === child)) child.remove();
  wanted.forEach((child, index) => {
    if (row.children[index] !== child) row.insertBefore(child, row.children[index] ?? null);
  });
}

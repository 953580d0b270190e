// Folds the log: repeats become one line with a count, and lines that the game marks `data-fold` one line a round.

/**
 * A line as the game told it, without the players' names or anything else that the page adds.
 * @param {Element} line
 */
export function eventOf(line) {
  const plain = /** @type {HTMLElement} */ (line.cloneNode(true));
  for (const added of plain.querySelectorAll(".player, .note, .folded, .times")) added.remove();
  const { kind = "", mark = "", data = "{}" } = plain.dataset;
  return { kind, text: plain.textContent ?? "", mark, data: JSON.parse(data) };
}

/** @param {Element} line */
const toldIn = (line) => [...line.childNodes].map((node) => (isSummary(node) ? "" : node.textContent)).join("");

/** @param {Node} node */
const isSummary = (node) => node instanceof Element && node.matches(".folded, .times");

/** @param {HTMLElement[]} lines Of one group. */
function summaryOf(lines) {
  const summary = document.createElement("span");
  const { fold } = lines[0].dataset;
  if (!fold) return Object.assign(summary, { className: "times", textContent: ` ×${lines.length}` });
  const names = new Map(lines.flatMap((line) => line.querySelector(".who") ?? []).map((who) => [who.className, who]));
  if (names.size < 2) return null;
  // By hand, since the first use of Intl holds up a slow phone for a tenth of a second.
  for (const [index, who] of [...names.values()].entries()) {
    if (index) summary.append(index === names.size - 1 ? " and " : ", ");
    summary.append(who.cloneNode(true));
  }
  summary.append(` ${fold}`);
  return Object.assign(summary, { className: "folded" });
}

/**
 * Show the first line of each group in place of them all, and return the groups.
 * @param {Element} list
 */
export function fold(list) {
  /** @type {HTMLElement[][]} */
  const groups = [];
  /** @type {Map<string, HTMLElement[]>} */
  const thisRound = new Map();
  let last = "";
  for (const line of list.querySelectorAll("li")) {
    const { kind, fold: ending = "", mark } = line.dataset;
    if (kind === "round") thisRound.clear();
    const told = ending || mark ? "" : `${line.matches(".secret")} ${toldIn(line)}`;
    const group = told && told === last ? groups.at(-1) : thisRound.get(ending);
    last = told;
    if (group) group.push(line);
    else groups.push([line]);
    if (ending && !group) thisRound.set(ending, groups[groups.length - 1]);
  }
  for (const lines of groups) {
    const [first, ...others] = lines;
    const [old, summary] = [first.querySelector(".folded, .times"), others.length ? summaryOf(lines) : null];
    if (!summary?.isEqualNode(old)) {
      old?.remove();
      if (summary) first.append(summary);
    }
    first.toggleAttribute("hidden", false);
    for (const line of others) line.toggleAttribute("hidden", true);
  }
  return groups;
}

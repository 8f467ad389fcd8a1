// What the page says.

const CANNOT_MOVE = "That cannot move now.";
const CANNOT_GO_THERE = "It cannot go there.";

/** Sums of fractions in another order may differ by this share. */
const ROUNDING = 1e-12;

const isAsGood = (cost, best) => cost <= best + (Number.isInteger(cost) ? 0 : ROUNDING * best);

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const formatNumber = (value) => NUMBERS.format(value);
const counted = (value, noun) => `${formatNumber(value)} ${noun}${value === 1 ? "" : "s"}`;

/** As in "a, b and c". */
function listInWords(names) {
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}

/** An option's name, to begin a sentence. The names in a user's own program stay as they are. */
function titleOf({ name, isVerbatim }) {
  return isVerbatim ? name : name.charAt(0).toUpperCase() + name.slice(1);
}

function directionInWords([across, down]) {
  const vertical = ["up", "", "down"][Math.sign(down) + 1];
  const horizontal = ["left", "", "right"][Math.sign(across) + 1];
  return [vertical, horizontal].filter(Boolean).join(" and ");
}

/** As in "left 2, then up", for a path on cells of this size. */
function pathInWords(path, cellSize) {
  // Legs that go on in one direction are joined.
  const runs = [];
  for (let index = 1; index < path.length; index++) {
    const leg = times(minus(path[index], path[index - 1]), 1 / cellSize);
    const goesOn = runs.length > 0 && distance(normalised(runs.at(-1)), normalised(leg)) < 1e-6;
    if (goesOn) runs[runs.length - 1] = plus(runs.at(-1), leg);
    else runs.push(leg);
  }
  return runs.map(offsetInWords).join(", then ");
}

/** As in "up and left 2", for an offset in cells. */
function offsetInWords([across, down]) {
  const withCount = (offset) => {
    const cells = length(offset);
    return cells > 1 ? `${directionInWords(offset)} ${cells}` : directionInWords(offset);
  };
  const parts = [];
  if (down !== 0) parts.push(withCount([0, down]));
  if (across !== 0) parts.push(withCount([across, 0]));
  return parts.join(" and ");
}

/** "in 3 moves", or "at a cost of 7". */
function amountInWords(rules, cost) {
  return rules.hasCosts ? `at a cost of ${formatNumber(cost)}` : `in ${counted(cost, "move")}`;
}

function scoreInWords(attempt, best) {
  const { hasCosts } = attempt.rules;
  const parts = [`Moves ${formatNumber(attempt.turns.length)}`];
  if (hasCosts) parts.unshift(`Cost ${formatNumber(attempt.cost)}`);
  if (best !== undefined) parts.push(`${hasCosts ? "Least cost" : "Best"} ${formatNumber(best)}`);
  return parts.join(" · ");
}

function winInWords({ rules, cost }, best) {
  const solved = `Solved ${amountInWords(rules, cost)}`;
  if (best === undefined) return `${solved}!`;
  return isAsGood(cost, best)
    ? `${solved}, the best possible!`
    : `${solved}. The best is ${formatNumber(best)}.`;
}

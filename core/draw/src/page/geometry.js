// Plane geometry for the whole script.
//
// Points and vectors are [x, y], with y downward. A box is { left, top, right, bottom }. A path is
// a list of points.

/** Right, down, left and up: the quarter turns of the solver. */
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const plus = (one, other) => [one[0] + other[0], one[1] + other[1]];
const minus = (to, from) => [to[0] - from[0], to[1] - from[1]];
const times = (vector, factor) => [vector[0] * factor, vector[1] * factor];
const dot = (one, other) => one[0] * other[0] + one[1] * other[1];
const length = (vector) => Math.hypot(...vector);
const distance = (one, other) => length(minus(one, other));
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

const middleOf = (points) => times(points.reduce(plus), 1 / points.length);

/** The vector of length 1 that points the same way. The zero vector stays as it is. */
const normalised = (vector) => times(vector, 1 / (length(vector) || 1));

/** Whether two vectors are within about 50 degrees of each other. */
const isAlong = (one, other) => dot(normalised(one), normalised(other)) > 0.65;

const boxAt = ([x, y], width, height) => ({
  left: x,
  top: y,
  right: x + width,
  bottom: y + height,
});
const sizeOf = (box) => [box.right - box.left, box.bottom - box.top];
const centre = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
const shifted = (box, by) => boxAt(plus([box.left, box.top], by), ...sizeOf(box));

/** The smallest box round these. */
function boundingBox(boxes) {
  const sides = (side) => boxes.map((box) => box[side]);
  return {
    left: Math.min(...sides("left")),
    top: Math.min(...sides("top")),
    right: Math.max(...sides("right")),
    bottom: Math.max(...sides("bottom")),
  };
}

function contains(box, [x, y]) {
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

/** The first item with the lowest measure, or undefined if there are no items. */
function minBy(items, measure) {
  let best;
  let bestMeasure = Infinity;
  for (const item of items) {
    const itemMeasure = measure(item);
    if (best === undefined || itemMeasure < bestMeasure) {
      best = item;
      bestMeasure = itemMeasure;
    }
  }
  return best;
}

/** All the items with the lowest measure, but for rounding. */
function allMinBy(items, measure) {
  const lowest = items.reduce((low, item) => Math.min(low, measure(item)), Infinity);
  return items.filter((item) => measure(item) < lowest + 1e-6);
}

/** The `point` of a path that is nearest to a target, and the index of the point `after` it. */
function nearestOnPath(path, target) {
  const candidates = path.slice(1).map((end, index) => {
    const leg = minus(end, path[index]);
    const share = dot(minus(target, path[index]), leg) / (dot(leg, leg) || 1);
    return { point: plus(path[index], times(leg, clamp(share, 0, 1))), after: index + 1 };
  });
  return minBy(candidates, ({ point }) => distance(point, target));
}

/** How far along a path each of its points lies. */
function cumulativeLengths(path) {
  const lengths = [];
  let sum = 0;
  for (const [index, point] of path.entries()) {
    if (index > 0) sum += distance(point, path[index - 1]);
    lengths.push(sum);
  }
  return lengths;
}

const pathLength = (path) => cumulativeLengths(path).at(-1) ?? 0;

/** The vector from the beginning of a path to its end. */
const displacement = (path) => minus(path.at(-1), path[0]);

// What is drawn on the board to guide the player. `board.css` gives each kind its look.

const LEAST_ARROW_PIXELS = 30;
const ARROWHEAD_PIXELS = 9;
/** An arrow begins this far out, so as not to hide its piece's label. */
const ARROW_TAIL_GAP = 12;
/** How far inside its box a rectangle is drawn. */
const OUTLINE_INSET = 1.5;

/** SVG path data for an arrow along a path whose points are not all the same. */
function arrowOutline(path, headLength) {
  const [start] = path;
  const onward = path.filter((point) => !areSame(point, start));
  const firstLeg = minus(onward[0], start);
  const gap = Math.min(ARROW_TAIL_GAP, length(firstLeg));
  const tail = plus(start, times(normalised(firstLeg), gap));

  const tip = path.at(-1);
  const beforeTip = path.findLast((point) => !areSame(point, tip));
  const backward = times(normalised(minus(beforeTip, tip)), headLength);
  const sideways = [backward[1], -backward[0]];
  const base = plus(tip, backward);
  const shaft = `M${tail}L${onward.join("L")}`;
  const head = `M${plus(base, sideways)}L${tip}L${minus(base, sideways)}`;
  return shaft + head;
}

class Marks {
  constructor(board) {
    this.board = board;
    this.layer = byId("over");
    this.cursorMark = undefined;
    /** The point that the keys tap, once they have been used. */
    this.cursorPoint = undefined;
  }

  /** Clears all but the cursor. */
  clear() {
    this.layer.replaceChildren(...(this.cursorMark ? [this.cursorMark] : []));
  }

  /** Clears all. */
  reset() {
    this.cursorMark = undefined;
    this.cursorPoint = undefined;
    this.clear();
    this.trail([]);
  }

  add(name, kind, attributes) {
    return this.layer.appendChild(svgElement(name, { class: kind, ...attributes }));
  }

  /** One rectangle round boxes that fill it, or else one for each. */
  rectangles(boxes, kind) {
    const whole = boundingBox(boxes);
    const area = (box) => sizeOf(box)[0] * sizeOf(box)[1];
    const isFilled = boxes.reduce((sum, box) => sum + area(box), 0) >= area(whole);
    return (isFilled ? [whole] : boxes).map((box) => {
      const [x, y] = plus([box.left, box.top], [OUTLINE_INSET, OUTLINE_INSET]);
      const [width, height] = minus(sizeOf(box), [2 * OUTLINE_INSET, 2 * OUTLINE_INSET]);
      return this.add("rect", kind, { x, y, width, height, rx: 8 });
    });
  }

  /** What is chosen. */
  outline(boxes) {
    this.rectangles(boxes, "chosen");
  }

  /** Where a drop would put it. */
  landing(boxes) {
    this.rectangles(boxes, "landing");
  }

  /** Where it can go. */
  dot([cx, cy]) {
    this.add("circle", "dot", { cx, cy, r: 7 * this.board.pixel });
  }

  /** What the keys point at. */
  cursor(box) {
    this.cursorMark?.remove();
    [this.cursorMark] = this.rectangles([box], "cursor");
    this.cursorPoint = centre(box);
  }

  /** An arrow along a path. A path of one point is a place to tap, and gets a ring. */
  arrow(points) {
    const { pixel } = this.board;
    const [start] = points;
    if (points.every((point) => areSame(point, start))) {
      this.addWithHalo("circle", { cx: start[0], cy: start[1], r: 11 });
      return;
    }
    // On a board of small cells, it is stretched until it can be seen.
    const stretch = Math.max(1, (LEAST_ARROW_PIXELS * pixel) / pathLength(points));
    const path = points.map((point) => plus(start, times(minus(point, start), stretch)));
    this.addWithHalo("path", { d: arrowOutline(path, ARROWHEAD_PIXELS * pixel) });
  }

  addWithHalo(name, attributes) {
    this.add(name, "halo", attributes);
    this.add(name, "arrow", attributes);
  }

  /** The way that has been walked. It lies under the pieces. */
  trail(path) {
    byId("under").replaceChildren(
      svgElement("polyline", { class: "trail", points: path.join(" ") }),
    );
  }
}

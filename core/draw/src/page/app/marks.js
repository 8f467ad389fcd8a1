// What is drawn on the board to guide the player. `board.css` gives each kind its look.

const LEAST_ARROW_PIXELS = 30;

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
    const sides = (side) => boxes.map((box) => box[side]);
    const [left, top] = [Math.min(...sides("left")), Math.min(...sides("top"))];
    const whole = {
      left,
      top,
      right: Math.max(...sides("right")),
      bottom: Math.max(...sides("bottom")),
    };
    const area = (box) => sizeOf(box)[0] * sizeOf(box)[1];
    const isFilled = boxes.reduce((sum, box) => sum + area(box), 0) >= area(whole);
    return (isFilled ? [whole] : boxes).map((box) => {
      const [width, height] = minus(sizeOf(box), [3, 3]);
      return this.add("rect", kind, { x: box.left + 1.5, y: box.top + 1.5, width, height, rx: 8 });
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

  /** A path of one point is a place to tap. */
  arrow(points) {
    const { pixel } = this.board;
    // On a board of small cells, it is stretched until it can be seen.
    const stretch = Math.max(1, (LEAST_ARROW_PIXELS * pixel) / (pathLength(points) || 1));
    const path = points.map((point) => plus(points[0], times(minus(point, points[0]), stretch)));
    const tip = path.at(-1);
    const onward = path.filter((point) => !areSame(point, path[0]));
    const draw = (name, attributes) => {
      for (const kind of ["halo", "arrow"]) this.add(name, kind, attributes);
    };
    if (onward.length === 0) return draw("circle", { cx: tip[0], cy: tip[1], r: 11 });

    // It begins a little way out, so as not to hide its piece's label.
    const firstLeg = minus(onward[0], path[0]);
    const tail = plus(path[0], times(normalised(firstLeg), Math.min(12, length(firstLeg))));
    const before = path.findLast((point) => !areSame(point, tip));
    const back = times(normalised(minus(before, tip)), 9 * pixel);
    const barb = (side) => plus(plus(tip, back), times([back[1], -back[0]], side));
    return draw("path", { d: `M${tail}L${onward.join("L")}M${barb(1)}L${tip}L${barb(-1)}` });
  }

  /** The way that has been walked. It lies under the pieces. */
  trail(path) {
    byId("under").replaceChildren(
      svgElement("polyline", { class: "trail", points: path.join(" ") }),
    );
  }
}

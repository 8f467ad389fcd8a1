// A controller turns taps, drags and keys into moves, which it asks the session to play. A gesture
// makes the move that it shows, or none. Points are in the picture's own units.
//
// This base class makes no moves, and serves a puzzle that is played by buttons.

/** The nearest box that lies in a direction from a point. Distance to the side counts for more. */
function nearestInDirection(boxes, point, direction) {
  const SIDEWAYS_WEIGHT = 3;
  const sideways = [direction[1], direction[0]];
  const offset = (box) => minus(centre(box), point);
  const ahead = (box) => dot(offset(box), direction);
  const aside = (box) => Math.abs(dot(offset(box), sideways));
  const candidates = boxes.filter((box) => ahead(box) > 1);
  return minBy(candidates, (box) => ahead(box) + SIDEWAYS_WEIGHT * aside(box));
}

class Controller {
  constructor(session) {
    this.session = session;
    this.layout = session.layout;
    this.board = session.board;
    this.marks = session.marks;
  }

  /** How to play, in a sentence. */
  get advice() {
    return "Choose a move.";
  }

  /** Called when the position has changed. Nothing is chosen any more. */
  reset() {}

  /** Makes ready for the move that a hint shows. */
  prepare(_option) {}

  tap(_point) {}

  /** A drag that begins here: an object with `move(point)`, `drop()` and `cancel()`. */
  drag(_point) {
    return undefined;
  }

  /** The boxes that the keys can point at. */
  targets() {
    return [];
  }

  /** Moves the cursor to the nearest target that way. It first appears on the first target. */
  arrow(direction) {
    const here = this.marks.cursorPoint;
    const targets = this.targets();
    const next = here ? nearestInDirection(targets, here, direction) : targets[0];
    if (next) this.marks.cursor(next);
  }

  /** The space bar. */
  select() {
    if (this.marks.cursorPoint) this.tap(this.marks.cursorPoint);
    else this.arrow(DIRECTIONS[0]);
  }
}

/** A drag that holds no piece. It acts once, when it ends, if it went far enough. */
class Swipe {
  constructor(start, leastLength, act) {
    this.start = start;
    this.leastLength = leastLength;
    this.act = act;
    this.direction = [0, 0];
  }

  move(point) {
    this.direction = minus(point, this.start);
  }

  drop() {
    if (length(this.direction) >= this.leastLength) this.act(this.direction);
  }

  cancel() {}
}

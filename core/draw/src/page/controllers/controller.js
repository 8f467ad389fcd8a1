// Hands turn taps, drags and keys into moves. They keep one rule: a gesture makes the move that it
// shows, or none. Points are in the picture's own units.
//
// These hands do nothing, and serve a puzzle that is played by buttons. The others extend them.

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
    const offset = (box) => minus(centre(box), here);
    const ahead = (box) => dot(offset(box), direction);
    const aside = (box) => Math.abs(dot(offset(box), [direction[1], direction[0]]));
    const onward = () => targets.filter((box) => ahead(box) > 1);
    const next = here ? minBy(onward(), (box) => ahead(box) + 3 * aside(box)) : targets[0];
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
    Object.assign(this, { start, leastLength, act, direction: [0, 0] });
  }

  move(point) {
    this.direction = minus(point, this.start);
  }

  drop() {
    if (length(this.direction) >= this.leastLength) this.act(this.direction);
  }

  cancel() {}
}

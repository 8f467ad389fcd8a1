// A piece of a grid that follows the finger.
//
// It keeps to the paths of its moves, and an outline shows where it would stop. If its moves are
// single steps, it takes one after another, and takes them back when the finger returns.
//
// An *option* is a legal move. A *grip* is an option that this piece can be dragged into, with the
// `path` that the piece then takes and the `end` of that.

/** In cells: a piece that has gone less far than this falls back. */
const LEAST_SLIDE = 0.4;
/** In cells: how far from its place a lifted piece may be dropped. */
const DROP_REACH = 0.75;
/** In cells: how far the finger must pull towards a step before that is taken. */
const STEP_THRESHOLD = 0.8;
/** Of paths that are equally near the finger, this prefers the one that stops nearest to it. */
const TIE_BREAK = 0.01;

class PieceDrag {
  constructor(controller, piece, point) {
    this.controller = controller;
    this.session = controller.session;
    this.cellSize = controller.layout.unit;
    this.offset = minus(point, piece.at);
    /** How many moves were made before this drag. It takes back none of those. */
    this.firstTurn = this.session.attempt.turns.length;
    /** Where the finger would have the piece. */
    this.wanted = piece.at;
    /** The grip that a drop would use. */
    this.aimed = undefined;
    this.take(piece);
    controller.choose(undefined);
  }

  /** There is no piece once a step has made it fall, or vanish. */
  take(piece) {
    this.piece = piece;
    this.grips = this.controller.gripsOf(piece);
  }

  move(point) {
    this.wanted = minus(point, this.offset);
    for (let grip = this.dueStep(); grip; grip = this.dueStep()) {
      this.playStep(grip);
    }
    this.session.marks.clear();
    this.aimed = undefined;
    if (this.grips.length === 0) return;
    if (this.grips.some((grip) => grip.option.isFree)) this.lift();
    else this.slide();
    if (this.aimed)
      this.session.marks.landing(this.controller.layout.boxes(this.piece, this.aimed.end));
  }

  /**
   * The grip of the single step that the finger has pulled the piece past, if only one move makes
   * it.
   */
  dueStep() {
    const isStep = ({ path, option }) => !option.isFree && pathLength(path) === this.cellSize;
    if (!this.piece || !this.grips.every(isStep)) return undefined;
    const pull = minus(this.wanted, this.piece.at);
    const progress = (grip) => dot(pull, normalised(minus(grip.end, this.piece.at)));
    const grip = minBy(this.grips, (each) => -progress(each));
    if (!grip || progress(grip) < STEP_THRESHOLD * this.cellSize) return undefined;
    // While the finger rests on the step's cell, it is the drop that plays it.
    if (distance(this.wanted, grip.end) < this.cellSize / 2) return undefined;
    const isAmbiguous = this.controller.optionsEndingAt(grip, this.grips).length > 1;
    return isAmbiguous ? undefined : grip;
  }

  playStep(grip) {
    const [option] = this.controller.optionsEndingAt(grip, this.grips);
    const moved = destination(this.piece, option);
    const hasArrived = moved && areSame(moved.at, grip.end);
    this.session.playOrTakeBack(option, this.firstTurn);
    this.take(hasArrived ? moved : undefined);
  }

  /** Puts the piece on the nearest of its paths, and aims at the nearest stop on that. */
  slide() {
    const stops = this.grips.map((grip) => ({ grip, ...nearestOnPath(grip.path, this.wanted) }));
    const miss = ({ grip, point }) =>
      distance(point, this.wanted) + distance(point, grip.end) * TIE_BREAK;
    const { grip, point } = minBy(stops, miss);
    const shift = minus(point, this.piece.at);
    if (length(shift) >= LEAST_SLIDE * this.cellSize) this.aimed = grip;

    this.session.board.hold(this.piecesMovingWith(grip), shift);
  }

  /** The dragged piece with all that it pushes or pulls, unless several moves could be meant. */
  piecesMovingWith(grip) {
    const options = this.controller.optionsEndingAt(grip, this.grips);
    if (options.length > 1) return [this.piece];
    const goesAlong = (carry) => areSame(displacement(carry.path), displacement(grip.path));
    return options[0].carries.filter(goesAlong).map((carry) => carry.piece);
  }

  /** Puts the piece under the finger, and aims at the nearest place where it may be put down. */
  lift() {
    this.session.board.hold([this.piece], minus(this.wanted, this.piece.at));
    const nearest = minBy(this.grips, (grip) => distance(grip.end, this.wanted));
    const miss = distance(nearest.end, this.wanted);
    if (miss < DROP_REACH * this.cellSize && miss < distance(this.piece.at, this.wanted)) {
      this.aimed = nearest;
    }
    const middle = times([0.5, 0.5], this.cellSize);
    for (const grip of this.grips) this.session.marks.dot(plus(grip.end, middle));
  }

  drop() {
    const options = this.aimed ? this.controller.optionsEndingAt(this.aimed, this.grips) : [];
    if (options.length === 1) {
      this.session.playOrTakeBack(options[0], this.firstTurn);
      return;
    }
    this.cancel();
    if (options.length > 1) {
      this.session.playOrAsk(options);
    } else if (this.wasPulledInVain()) {
      this.session.refuse([this.piece], this.grips.length > 0 ? CANNOT_GO_THERE : CANNOT_MOVE);
    }
  }

  /** Whether the finger went a good way, and yet no move was made. */
  wasPulledInVain() {
    const hasMoved = this.session.attempt.turns.length > this.firstTurn;
    if (hasMoved || !this.piece) return false;
    return distance(this.wanted, this.piece.at) >= LEAST_SLIDE * this.cellSize;
  }

  cancel() {
    this.session.board.letGo();
    this.session.marks.clear();
  }
}

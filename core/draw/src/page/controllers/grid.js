// Taps and swipes on a board of squares. `GridKeys` has the keys, and `PieceDrag` the drags.
//
// - An *option* is a legal move. It `carries` some pieces along their paths, or else it is made by
//   a tap on its `cell` or a swipe in its `direction`.
// - A *grip* is one option as it moves one piece: the `option`, and the piece's `path` to its
//   `end`.
// - The *walker* is the one piece that makes every move, as in Sokoban. It need not be chosen.

/** Where several moves would do, those that take the fewest other pieces along are meant. */
const withFewestCarried = (options) => allMinBy(options, (option) => option.carries.length);

/** The options that go most nearly in this direction, and of those the shortest. */
function optionsToward(direction, options) {
  const along = options.filter(
    (option) => option.direction && isAlong(option.direction, direction),
  );
  const straightest = allMinBy(along, (option) => -dot(normalised(option.direction), direction));
  const shortest = allMinBy(straightest, (option) => pathLength(option.carries[0]?.path ?? []));
  return withFewestCarried(shortest);
}

/** The piece that this one becomes by an option that carries it, unless it vanishes. */
function destination(piece, option) {
  return option.tracks.find((track) => track.from.id === piece.id).to;
}

class GridController extends Controller {
  constructor(session) {
    super(session);
    /** As with sliding tiles, a piece has only one place to go, so it need not be chosen. */
    this.movesOnTap = this.layout.hasOneGap(session.state) && !this.layout.hasRigidPieces;
    /** The piece that the next tap or arrow moves. */
    this.chosen = undefined;
    this.keys = new GridKeys(this);
  }

  get advice() {
    if (this.walker) return "Swipe, drag or tap to move, or use the arrow keys.";
    const [option] = this.session.options;
    if (option?.cell !== undefined) return "Tap a square.";
    if (option?.carries.length === 0) return "Swipe, or use the arrow keys.";
    return this.movesOnTap ? "Tap or drag a piece." : "Drag a piece, or tap it to see its moves.";
  }

  get walker() {
    return this.session.pieces.find((piece) => piece.shape.isWalker);
  }

  reset() {
    this.chosen = undefined;
    this.keys.moved = undefined;
  }

  prepare(option) {
    const piece = option.carries[0]?.piece;
    this.chosen = piece?.shape.isWalker ? undefined : piece;
  }

  pieceAt(point) {
    const cell = this.layout.cellAt(point);
    return this.session.pieces.find((piece) => piece.cells.includes(cell));
  }

  /** One for each option that carries this piece. There are none without a piece. */
  gripsOf(piece) {
    const grips = [];
    for (const option of this.session.options) {
      const carry = option.carries.find((each) => each.piece.id === piece?.id);
      if (carry) grips.push({ option, path: carry.path, end: carry.path.at(-1) });
    }
    return grips;
  }

  /** The options that may be meant by bringing a piece to the end of one of its grips. */
  optionsEndingAt(grip, grips) {
    const endingThere = grips.filter((other) => areSame(other.end, grip.end));
    return withFewestCarried(endingThere.map((other) => other.option));
  }

  /** Lights a piece up, with a dot on each square that a tap would bring it to. */
  choose(piece) {
    this.chosen = piece;
    this.marks.clear();
    if (!piece) return;
    this.marks.outline(this.layout.boxes(piece));
    const grips = this.gripsOf(piece);
    for (const grip of grips) {
      const points = this.layout.boxes(piece, grip.end).map(centre);
      const tappable = points.filter((point) => this.gripTo(point, piece, grips) === grip);
      if (tappable.length > 0) this.marks.dot(middleOf(tappable));
    }
  }

  /** The shortest grip that brings a piece onto a point, or else past it. */
  gripTo(point, piece, grips) {
    const covers = (at) => this.layout.boxes(piece, at).some((box) => contains(box, point));
    if (covers(piece.at)) return undefined;
    const shortest = (some) => minBy(some, (grip) => pathLength(grip.path));
    const ending = grips.filter((grip) => covers(grip.end));
    return shortest(ending) ?? shortest(grips.filter((grip) => grip.path.some(covers)));
  }

  /** A tap brings the chosen piece there, or else plays that cell, or else chooses a piece. */
  tap(point) {
    const { session } = this;
    const held = this.chosen ?? this.walker;
    const grips = this.gripsOf(held);
    const grip = held && this.gripTo(point, held, grips);
    const optionsHere = this.optionsAtCell(this.layout.cellAt(point));
    const piece = this.pieceAt(point);

    if (grip) {
      session.playOrAsk(this.optionsEndingAt(grip, grips));
    } else if (optionsHere.length > 0) {
      session.playOrAsk(optionsHere);
    } else if (piece) {
      this.tapOnPiece(piece);
    } else {
      this.choose(undefined);
      if (held) session.refuse([held], CANNOT_GO_THERE);
      else session.say(this.advice);
    }
  }

  optionsAtCell(cell) {
    return cell === undefined ? [] : this.session.options.filter((option) => option.cell === cell);
  }

  tapOnPiece(piece) {
    const grips = this.gripsOf(piece);
    if (grips.length === 0) {
      this.choose(undefined);
      this.session.refuse([piece], CANNOT_MOVE);
    } else if (this.movesOnTap && grips.length === 1) {
      this.session.play(grips[0].option);
    } else {
      this.choose(piece);
      this.session.say("Tap where it should go.");
    }
  }

  drag(point) {
    const piece = this.pieceAt(point);
    const canMove = this.gripsOf(piece).length > 0;
    const canSwipe = this.walker || this.swipeOptions(point).length > 0;
    if (piece && (canMove || !canSwipe)) return new PieceDrag(this, piece, point);
    return new Swipe(point, this.layout.unit / 3, (direction) => this.steer(direction, point));
  }

  /**
   * The options that have a direction but carry nothing, as when a board is tilted. Unless there is
   * a walker, a swipe that begins at a `point` means none that belongs to another cell.
   */
  swipeOptions(point) {
    const options = this.session.options.filter(
      (option) => option.direction && option.carries.length === 0,
    );
    if (!point || this.walker) return options;
    const cell = this.layout.cellAt(point);
    return options.filter((option) => option.cell === undefined || option.cell === cell);
  }

  /** Moves the walker, or the whole board. A swipe also gives the point at which it began. */
  steer(direction, point = undefined) {
    const { walker, session } = this;
    const walks = this.gripsOf(walker).map((grip) => grip.option);
    const swipes = this.swipeOptions(point);
    const options = optionsToward(direction, [...walks, ...swipes]);
    if (options.length > 0) session.playOrAsk(options);
    else if (walker) session.refuse([walker], CANNOT_GO_THERE);
    else if (point && swipes.length === 0) session.say(this.advice);
    else session.say("Nothing moves that way.");
  }

  targets() {
    return this.layout.spec.fixedValues.map((_, cell) => this.layout.box(cell));
  }

  arrow(direction) {
    if (this.keys.areForCursor) super.arrow(direction);
    else this.keys.arrow(direction);
  }

  select() {
    if (this.keys.areForCursor) super.select();
    else this.keys.chooseNext();
  }
}

// Taps and swipes on a board of squares.
//
// A *grip* is a way to make a move with one piece: the `option`, and the piece's `path` to its `end`.

/** Where several moves would do, those that take the fewest other pieces along are meant. */
const withFewestCarried = (options) => allMinBy(options, (option) => option.carries.length);

/** Those of the options that go most nearly this way, and of those the shortest. */
function optionsToward(direction, options) {
  const along = options.filter(
    (option) => option.direction && isAlong(option.direction, direction),
  );
  const straightest = allMinBy(along, (option) => -dot(normalised(option.direction), direction));
  return withFewestCarried(
    allMinBy(straightest, (option) => pathLength(option.carries[0]?.path ?? [])),
  );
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

  gripsOf(piece) {
    const grips = [];
    for (const option of this.session.options) {
      const carry = option.carries.find((own) => own.piece.id === piece?.id);
      if (carry) grips.push({ option, path: carry.path, end: carry.path.at(-1) });
    }
    return grips;
  }

  /** The options of all the grips that end where this one does. */
  optionsEndingAt(grip, grips) {
    return withFewestCarried(
      grips.filter((own) => areSame(own.end, grip.end)).map((own) => own.option),
    );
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
      const own = points.filter((point) => this.gripTo(point, piece, grips) === grip);
      if (own.length > 0) this.marks.dot(middleOf(own));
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

  tap(point) {
    const held = this.chosen ?? this.walker;
    const grips = this.gripsOf(held);
    const grip = held && this.gripTo(point, held, grips);
    if (grip) return this.session.playOrAsk(this.optionsEndingAt(grip, grips));

    const cell = this.layout.cellAt(point);
    const tapped = this.session.options.filter(
      (option) => cell !== undefined && option.cell === cell,
    );
    if (tapped.length > 0) return this.session.playOrAsk(tapped);

    const piece = this.pieceAt(point);
    if (piece) return this.tapOnPiece(piece);
    this.choose(undefined);
    if (held) return this.session.refuse([held], CANNOT_GO_THERE);
    return this.session.say(this.advice);
  }

  tapOnPiece(piece) {
    const grips = this.gripsOf(piece);
    if (this.movesOnTap && grips.length === 1) return this.session.play(grips[0].option);
    this.choose(grips.length > 0 ? piece : undefined);
    if (grips.length === 0) return this.session.refuse([piece], CANNOT_MOVE);
    return this.session.say("Tap where it should go.");
  }

  drag(point) {
    const piece = this.pieceAt(point);
    const canMove = this.gripsOf(piece).length > 0;
    const steers = this.walker || this.swipeOptions(point).length > 0;
    if (piece && (canMove || !steers)) return new PieceDrag(this, piece, point);
    return new Swipe(point, this.layout.unit / 3, (direction) => this.steer(direction, point));
  }

  /**
   * The moves that have a direction but carry nothing, as when a board is tilted. A swipe from a
   * point means no move at another cell, unless that is the walker's doing.
   */
  swipeOptions(point) {
    const cell = point && !this.walker ? this.layout.cellAt(point) : undefined;
    const isMeant = (option) => !point || this.walker || [undefined, cell].includes(option.cell);
    const options = this.session.options.filter((own) => own.direction && own.carries.length === 0);
    return options.filter(isMeant);
  }

  /** Moves the walker, or the whole board. A swipe also gives the point at which it began. */
  steer(direction, point = undefined) {
    const { walker } = this;
    const walks = this.gripsOf(walker).map((grip) => grip.option);
    const swipeOptions = this.swipeOptions(point);
    const options = optionsToward(direction, [...walks, ...swipeOptions]);
    if (options.length > 0) this.session.playOrAsk(options);
    else if (walker) this.session.refuse([walker], CANNOT_GO_THERE);
    else
      this.session.say(
        point && swipeOptions.length === 0 ? this.advice : "Nothing moves that way.",
      );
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

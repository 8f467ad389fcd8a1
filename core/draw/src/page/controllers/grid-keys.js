// The keys on a board of squares. Arrows move a piece, and Space chooses another.

const SEVERAL_PIECES =
  "Several pieces can go that way. Press the arrow again for this one, or Space for another.";

class GridKeys {
  constructor(controller) {
    this.controller = controller;
    this.session = controller.session;
    /** The piece that an arrow has just moved. */
    this.moved = undefined;
  }

  /** Where pieces do not slide, the arrows point at squares instead. */
  get areForCursor() {
    const { controller } = this;
    const isTapped = (option) => option.cell !== undefined || option.isFree;
    return !controller.walker && this.session.options.every(isTapped);
  }

  optionsOf(piece) {
    return this.controller.gripsOf(piece).map((grip) => grip.option);
  }

  movablePieces() {
    const carries = this.session.options.flatMap((option) => option.carries);
    const ids = new Set(carries.map((carry) => carry.piece.id));
    return this.session.pieces.filter((piece) => ids.has(piece.id));
  }

  arrow(direction) {
    const { controller } = this;
    if (controller.chosen) return this.push(controller.chosen, direction);

    const goesThatWay = (piece) => optionsToward(direction, this.optionsOf(piece)).length > 0;
    const movers = (controller.walker ? [controller.walker] : this.movablePieces()).filter(
      goesThatWay,
    );
    if (movers.length === 0) return controller.steer(direction);
    if (movers.length === 1) return this.push(movers[0], direction);
    controller.choose(movers[0]);
    return this.session.say(SEVERAL_PIECES);
  }

  /** Moves one piece. It stays chosen, so that the next arrow moves no other. */
  push(piece, direction) {
    const { controller, session } = this;
    const options = optionsToward(direction, this.optionsOf(piece));
    if (options.length === 0) return session.refuse([piece], CANNOT_GO_THERE);
    if (options.length > 1) return session.playOrAsk(options);

    // Sliding one piece on, key by key, is one move where the rules count it so.
    session.play(options[0], { joinsLast: this.moved?.id === piece.id });
    if (controller.movesOnTap || session.isWon) return undefined;
    this.moved = destination(piece, options[0]);
    return piece.shape.isWalker ? undefined : controller.choose(this.moved);
  }

  chooseNext() {
    const pieces = this.movablePieces();
    const index = pieces.findIndex((piece) => piece.id === this.controller.chosen?.id);
    this.controller.choose(pieces[(index + 1) % pieces.length]);
  }
}

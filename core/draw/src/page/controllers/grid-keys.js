// The keys on a board of squares. Arrows move a piece, and Space chooses another.
//
// An *option* is a legal move. The *walker* is the one piece that makes every move, if there is
// one.

const SEVERAL_PIECES =
  "Several pieces can go that way. Press the arrow again for this one, or Space for another.";

class GridKeys {
  constructor(controller) {
    this.controller = controller;
    this.session = controller.session;
    /** The piece that an arrow has just moved. */
    this.moved = undefined;
  }

  /** Where pieces do not slide, the arrows move a cursor over the squares instead. */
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
    if (controller.chosen) {
      this.push(controller.chosen, direction);
      return;
    }

    const candidates = controller.walker ? [controller.walker] : this.movablePieces();
    const canGo = (piece) => optionsToward(direction, this.optionsOf(piece)).length > 0;
    const movers = candidates.filter(canGo);
    if (movers.length === 0) {
      controller.steer(direction);
    } else if (movers.length === 1) {
      this.push(movers[0], direction);
    } else {
      controller.choose(movers[0]);
      this.session.say(SEVERAL_PIECES);
    }
  }

  push(piece, direction) {
    const options = optionsToward(direction, this.optionsOf(piece));
    if (options.length === 0) this.session.refuse([piece], CANNOT_GO_THERE);
    else if (options.length > 1) this.session.playOrAsk(options);
    else this.playAndKeepChosen(piece, options[0]);
  }

  /** The piece stays chosen, so that the next arrow moves no other. */
  playAndKeepChosen(piece, option) {
    const { controller, session } = this;
    // Sliding one piece on, key by key, is one move where the rules count it so.
    session.play(option, { joinsLast: this.moved?.id === piece.id });
    if (controller.movesOnTap || session.isWon) return;
    this.moved = destination(piece, option);
    if (!piece.shape.isWalker) controller.choose(this.moved);
  }

  chooseNext() {
    const pieces = this.movablePieces();
    const index = pieces.findIndex((piece) => piece.id === this.controller.chosen?.id);
    this.controller.choose(pieces[(index + 1) % pieces.length]);
  }
}

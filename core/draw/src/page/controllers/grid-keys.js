// The keys on a board of squares. Arrows move a piece, and Space chooses another.

const SEVERAL_PIECES =
  "Several pieces can go that way. Press the arrow again for this one, or Space for another.";

class GridKeys {
  constructor(hands) {
    this.hands = hands;
    this.table = hands.table;
    /** The piece that an arrow has just moved. */
    this.moved = undefined;
  }

  /** Where pieces do not slide, the arrows point at squares instead. */
  get areUseless() {
    const { hands } = this;
    const isTapped = (option) => option.cell !== undefined || option.isFree;
    return !hands.walker && this.table.options.every(isTapped);
  }

  optionsOf(piece) {
    return this.hands.gripsOf(piece).map((grip) => grip.option);
  }

  movablePieces() {
    const carries = this.table.options.flatMap((option) => option.carries);
    const ids = new Set(carries.map((carry) => carry.piece.id));
    return this.table.pieces.filter((piece) => ids.has(piece.id));
  }

  arrow(way) {
    const { hands } = this;
    if (hands.chosen) return this.push(hands.chosen, way);

    const goesThatWay = (piece) => toward(way, this.optionsOf(piece)).length > 0;
    const movers = (hands.walker ? [hands.walker] : this.movablePieces()).filter(goesThatWay);
    if (movers.length === 0) return hands.steer(way);
    if (movers.length === 1) return this.push(movers[0], way);
    hands.choose(movers[0]);
    return this.table.say(SEVERAL_PIECES);
  }

  /** Moves one piece. It stays chosen, so that the next arrow moves no other. */
  push(piece, way) {
    const { hands, table } = this;
    const options = toward(way, this.optionsOf(piece));
    if (options.length === 0) return table.refuse([piece], CANNOT_GO_THERE);
    if (options.length > 1) return table.choose(options);

    // Sliding one piece on, key by key, is one move where the rules count it so.
    table.play(options[0], { joinsLast: this.moved?.id === piece.id });
    if (hands.tapsMove || table.isWon) return undefined;
    this.moved = destination(piece, options[0]);
    return piece.shape.isWalker ? undefined : hands.choose(this.moved);
  }

  chooseNext() {
    const pieces = this.movablePieces();
    const index = pieces.findIndex((piece) => piece.id === this.hands.chosen?.id);
    this.hands.choose(pieces[(index + 1) % pieces.length]);
  }
}

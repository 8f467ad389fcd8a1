// Walks through a maze. A drag, begun anywhere, leads the walker along the corridors.

/** The walker looks so many steps ahead for the finger, so that a corner may be cut a little. */
const LOOKAHEAD = 4;

class MazeHands extends Hands {
  get advice() {
    return "Drag along the corridors, or use the arrow keys.";
  }

  get here() {
    return this.layout.point(this.table.state);
  }

  optionThatGoes(way) {
    return this.table.options.find((option) => areSame(option.way, way));
  }

  arrow(way) {
    const option = this.optionThatGoes(way);
    if (option) this.table.play(option);
    else this.table.refuse(this.table.pieces, "A wall is in the way.");
  }

  /** There is nothing to choose. */
  select() {}

  /** Walks to a cell that lies in a straight line. */
  tap(point) {
    const cells = times(minus(point, this.here), 1 / this.layout.unit).map(Math.round);
    const count = Math.max(...cells.map(Math.abs));
    const way = times(cells, 1 / (count || 1));
    let state = this.table.state;
    for (let step = 0; step < count && state; step++) {
      state = this.table.rules.moves(state).find((move) => areSame(move.way, way))?.next;
    }
    if (!state)
      return this.table.refuse(this.table.pieces, "Tap in a clear straight line, or drag.");
    for (let step = 0; step < count && !this.table.isWon; step++) this.arrow(way);
    return undefined;
  }

  /** The ways of the few steps that bring the walker nearest to a point. */
  stepsToward(point) {
    const walks = [{ state: this.table.state, ways: [] }];
    const seen = new Set([this.table.attempt.key]);
    for (const { state, ways } of walks) {
      if (ways.length === LOOKAHEAD) break;
      for (const move of this.table.rules.moves(state)) {
        if (!seen.has(move.key)) walks.push({ state: move.next, ways: [...ways, move.way] });
        seen.add(move.key);
      }
    }
    // A step must be worth taking, or the walker would dither between two cells.
    const toll = 0.15 * this.layout.unit;
    const badness = (walk) =>
      distance(this.layout.point(walk.state), point) + toll * walk.ways.length;
    return least(walks, badness).ways;
  }

  drag(start) {
    const offset = minus(start, this.here);
    const firstTurn = this.table.attempt.turns.length;
    const move = (point) => {
      const wanted = minus(point, offset);
      for (let ways = this.stepsToward(wanted); ways.length > 0; ways = this.stepsToward(wanted)) {
        for (const way of ways) {
          if (this.table.isWon) return;
          this.table.playOrTakeBack(this.optionThatGoes(way), firstTurn);
        }
      }
    };
    return { move, drop() {}, cancel() {} };
  }
}

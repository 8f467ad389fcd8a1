// Walks through a maze. A drag, begun anywhere, leads the walker along the corridors.

/** The walker looks so many steps ahead for the finger, so that a corner may be cut a little. */
const LOOKAHEAD = 4;
/** In cells: how much nearer a step must lead, or the walker would dither between two cells. */
const LEAST_STEP_GAIN = 0.15;

class MazeController extends Controller {
  get advice() {
    return "Drag along the corridors, or use the arrow keys.";
  }

  get here() {
    return this.layout.point(this.session.state);
  }

  optionThatGoes(direction) {
    return this.session.options.find((option) => areSame(option.direction, direction));
  }

  arrow(direction) {
    const option = this.optionThatGoes(direction);
    if (option) this.session.play(option);
    else this.session.refuse(this.session.pieces, "A wall is in the way.");
  }

  /** There is nothing to choose. */
  select() {}

  /** Walks to a cell that lies in a straight line. */
  tap(point) {
    const cells = times(minus(point, this.here), 1 / this.layout.unit).map(Math.round);
    const count = Math.max(...cells.map(Math.abs));
    const direction = times(cells, 1 / (count || 1));
    if (!this.isClear(direction, count)) {
      this.session.refuse(this.session.pieces, "Tap in a clear straight line, or drag.");
      return;
    }
    for (let step = 0; step < count && !this.session.isWon; step++) this.arrow(direction);
  }

  /** Whether the walker can take so many steps in one direction. */
  isClear(direction, count) {
    let { state } = this.session;
    for (let step = 0; step < count; step++) {
      const moves = this.session.rules.moves(state);
      const move = moves.find((each) => areSame(each.direction, direction));
      if (!move) return false;
      state = move.next;
    }
    return true;
  }

  /** The directions of the few steps that bring the walker nearest to a point, breadth first. */
  stepsToward(point) {
    const walks = [{ state: this.session.state, directions: [] }];
    const seen = new Set([this.session.attempt.key]);
    for (const { state, directions } of walks) {
      if (directions.length === LOOKAHEAD) break;
      for (const move of this.session.rules.moves(state)) {
        if (!seen.has(move.key))
          walks.push({ state: move.next, directions: [...directions, move.direction] });
        seen.add(move.key);
      }
    }
    const toll = LEAST_STEP_GAIN * this.layout.unit;
    const badness = (walk) =>
      distance(this.layout.point(walk.state), point) + toll * walk.directions.length;
    return minBy(walks, badness).directions;
  }

  drag(start) {
    const offset = minus(start, this.here);
    const firstTurn = this.session.attempt.turns.length;
    const move = (point) => this.walkToward(minus(point, offset), firstTurn);
    return { move, drop() {}, cancel() {} };
  }

  /** Walks until no few steps lead nearer. Going back undoes moves, as far as `firstTurn`. */
  walkToward(point, firstTurn) {
    let directions = this.stepsToward(point);
    while (directions.length > 0) {
      for (const direction of directions) {
        if (this.session.isWon) return;
        this.session.playOrTakeBack(this.optionThatGoes(direction), firstTurn);
      }
      directions = this.stepsToward(point);
    }
  }
}

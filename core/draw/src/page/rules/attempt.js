// One go at a level: the moves that have been made from its start.

class Attempt {
  /** `choices` are those of an earlier attempt, to go on from. */
  constructor(rules, start, choices = []) {
    this.rules = rules;
    this.start = start;
    /** Each turn has its `move`, the `choice` that is its index, and the `state` before it. */
    this.turns = [];
    this.moveTo(start);
    for (const choice of choices) {
      if (!this.moves[choice]) break;
      this.play(this.moves[choice]);
    }
  }

  moveTo(state) {
    this.state = state;
    this.key = this.rules.key(state);
    this.isWon = this.rules.isGoal(state);
    this.moves = this.isWon ? [] : this.rules.moves(state);
  }

  get choices() {
    return this.turns.map((turn) => turn.choice);
  }

  get cost() {
    return this.turns.reduce((sum, turn) => sum + turn.move.cost, 0);
  }

  /** The start, and the state after each move. */
  get states() {
    return [this.start, ...this.turns.map((turn) => turn.move.next)];
  }

  /** For one of `moves`. */
  play(move) {
    this.turns.push({ move, choice: this.moves.indexOf(move), state: this.state });
    this.moveTo(move.next);
  }

  /** Takes back all but the first `count` moves. */
  rewind(count) {
    const [firstUndone] = this.turns.splice(count);
    if (firstUndone) this.moveTo(firstUndone.state);
  }

  /**
   * Replaces the last two moves by one of the same action as the first, if that reaches the same
   * state for less. So two slides of one piece may count as one.
   */
  joinLastMoves() {
    const [first, second] = this.turns.slice(-2);
    if (!second) return;
    const isSame = (move) => move.action === first.move.action && areSame(move.next, this.state);
    const isCheaper = (move) => move.cost < first.move.cost + second.move.cost;
    const choice = this.rules
      .moves(first.state)
      .findIndex((move) => isSame(move) && isCheaper(move));
    if (choice < 0) return;
    this.rewind(this.turns.length - 2);
    this.play(this.moves[choice]);
  }
}

// Steps through a level's solution. It never touches the player's attempt.

class Viewer {
  constructor({ board, marks, panel }, { rules, layout }, level) {
    Object.assign(this, { board, marks, panel, rules, layout, level });
    this.lastStep = level.states.length - 1;
    this.step = undefined;
    byId("step").max = this.lastStep;
    marks.reset();
    this.goTo(0);
  }

  /** The option of the move that ends at this step. */
  optionInto(step) {
    const { rules, level } = this;
    const before = level.states[step - 1];
    const key = rules.key(level.states[step]);
    const leading = rules.moves(before).filter((move) => move.key === key);
    const move = minBy(leading, ({ cost }) => Math.abs(cost - level.costs[step - 1]));
    return this.layout.option(before, move);
  }

  goTo(wanted) {
    const { layout, level } = this;
    const step = clamp(wanted, 0, this.lastStep);
    const option = step > 0 ? this.optionInto(step) : undefined;
    // Only a step to a neighbour has tracks of its own.
    let tracks;
    if (step === this.step + 1) tracks = option.tracks;
    if (step === this.step - 1) tracks = this.optionInto(this.step).tracks.map(reversed);
    this.step = step;
    this.board.show(level.states[step], tracks);
    this.marks.trail(layout.trail?.(level.states.slice(0, step + 1)) ?? []);

    byId("step").value = step;
    enable("back", step > 0);
    enable("forward", step < this.lastStep);
    this.panel.score(`Step ${formatNumber(step)} of ${formatNumber(this.lastStep)}`);
    this.panel.say(option ? titleOf(option) : this.introduction());
  }

  introduction() {
    const { why, states } = this.level;
    if (why) return this.lastStep > 0 ? `${why} You can step through its solution.` : why;
    const subject = this.rules.isGoal(states.at(-1)) ? "the solution" : "the closest try";
    return `Step through ${subject}. Your own game is kept.`;
  }
}

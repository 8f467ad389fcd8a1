// Tells the player how the game stands, and gives hints. The `adviser` finds the routes, which may
// take a while. An *offer* is a button beside the message, with a `label` and an `action`.

class Coach {
  /** `offerAfterWin` gives the button that follows a win. */
  constructor(session, adviser, offerAfterWin) {
    const { attempt, panel } = session;
    Object.assign(this, { session, attempt, panel, adviser, offerAfterWin });
    /** Counts the positions shown, so that a slow answer can tell that it comes too late. */
    this.epoch = 0;
  }

  /** Drops what is still to be said. */
  dropPending() {
    this.epoch++;
  }

  /** Acts once the adviser has studied this position, if that is still shown. */
  async whenStudied(act) {
    const { epoch } = this;
    await this.adviser.study(this.attempt.state);
    if (epoch === this.epoch) act();
  }

  /** Speaks of a new position. It says these `words`, unless the game is won or lost. */
  comment(words) {
    this.dropPending();
    const isOver = this.tellVerdict();
    if (!isOver) this.panel.say(this.attempt.turns.length > 0 ? words : this.welcome());
    this.whenStudied(() => this.tellVerdict());
  }

  welcome() {
    const { advice } = this.session.controller;
    return this.adviser.solution.size > 0 ? advice : `${advice} No solution is known.`;
  }

  /** Shows the score, and a win or a loss. Says whether there is one. */
  tellVerdict() {
    const { attempt, adviser, panel } = this;
    panel.score(scoreInWords(attempt, adviser.best));
    if (attempt.isWon) {
      panel.say(winInWords(attempt, adviser.best), "won", this.offerAfterWin());
    } else if (adviser.isLost(adviser.start)) {
      panel.say("This puzzle has no solution.", "lost");
    } else if (adviser.isLost(attempt.key) || attempt.moves.length === 0) {
      panel.say("Lost: the goal cannot be reached from here.", "lost", this.wayBack());
    } else {
      return false;
    }
    return true;
  }

  hint() {
    const answer = () => {
      const route = this.adviser.route(this.attempt.key);
      if (route) this.pointOut(route);
      else if (!this.tellVerdict()) this.offerWayBack();
    };
    if (this.adviser.route(this.attempt.key)) {
      answer();
    } else {
      this.panel.say("Thinking…");
      this.whenStudied(answer);
    }
  }

  /** Shows the first move of a route, and offers to make it. */
  pointOut({ onward, distance: left }) {
    const { session } = this;
    const leading = session.options.filter((option) => option.move.key === onward);
    const option = minBy(leading, ({ move }) => move.cost);
    session.letGo();
    session.controller.prepare(option);
    for (const arrow of option.arrows) session.marks.arrow(arrow);

    const move = option.isVerbatim ? `Try ${option.name}` : titleOf(option);
    const words = `${move}. It can be solved ${amountInWords(session.rules, left)}.`;
    this.panel.say(words, "hint", { label: "Do it", action: () => session.play(option) });
  }

  offerWayBack() {
    const offer = this.wayBack();
    const comfort = offer ? ", but there is one further back" : "";
    this.panel.say(`No way is known from here${comfort}.`, "hint", offer);
  }

  /** The offer to go back to the last position from which a route is known, if there is one. */
  wayBack() {
    const { turns, rules } = this.attempt;
    const count = turns.findLastIndex((turn) => this.adviser.route(rules.key(turn.state)));
    if (count < 0) return undefined;
    const label = `Back ${counted(turns.length - count, "move")}`;
    return { label, action: () => this.session.rewind(count) };
  }
}

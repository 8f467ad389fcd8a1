// A level that is being played. Its controller asks it to play moves, and it keeps the board and
// the panel in step with the `attempt`, which holds the moves made.
//
// An *option* is a legal `move` with its name, and with the `tracks` along which its pieces go.

function controllerFor(session) {
  const { layout } = session;
  if (layout instanceof GridLayout) return new GridController(session);
  if (layout instanceof MazeLayout) return new MazeController(session);
  if (layout instanceof FramesLayout) return new Controller(session);
  return layout.manner === "ferry" ? new FerryController(session) : new PlacesController(session);
}

class Session {
  /** It tells the `app` of each change, and asks it what to offer after a win. */
  constructor(app, { rules, layout }, attempt, adviser) {
    const { board, marks, panel } = app;
    Object.assign(this, { app, board, marks, panel, rules, layout, attempt });
    this.pieces = layout.pieces(this.state);
    this.controller = controllerFor(this);
    this.coach = new Coach(this, adviser, () => app.offerAfterWin());
  }

  get state() {
    return this.attempt.state;
  }

  get isWon() {
    return this.attempt.isWon;
  }

  /** One for each legal move. */
  get options() {
    this.knownOptions ??= this.attempt.moves.map((move) => this.layout.option(this.state, move));
    return this.knownOptions;
  }

  /** Shows the attempt's position. Pieces get there by these tracks, if there are any. */
  show(tracks = undefined, words = "") {
    const { attempt, layout } = this;
    this.pieces = layout.pieces(this.state);
    this.knownOptions = undefined;
    this.controller.reset();
    this.board.show(this.state, tracks);
    this.marks.clear();
    this.marks.trail(layout.trail?.(attempt.states) ?? []);

    enable("undo", attempt.turns.length > 0);
    enable("restart", attempt.turns.length > 0);
    enable("hint", !this.isWon);
    this.listMoves();
    this.app.noteAttempt();
    this.coach.comment(words);
  }

  listMoves() {
    // A graph has no gestures, so its moves are always listed.
    const isWanted = this.panel.listsMoves || this.layout instanceof FramesLayout;
    this.panel.list(isWanted ? this.options : undefined, (option) => this.play(option));
  }

  say(words) {
    this.panel.say(words);
  }

  refuse(pieces, why) {
    this.board.shake(pieces);
    this.panel.say(why, "refused");
  }

  /** With `joinsLast`, it becomes part of the move before, if one move does the work of both. */
  play(option, { joinsLast = false } = {}) {
    this.attempt.play(option.move);
    if (joinsLast) this.attempt.joinLastMoves();
    this.show(option.tracks, titleOf(option));
    if (this.isWon) this.board.cheer();
  }

  /**
   * Plays a move of a drag that began after `firstTurn` moves. If that only reverses the last move
   * of the drag, this undoes that one instead.
   */
  playOrTakeBack(option, firstTurn) {
    const { turns } = this.attempt;
    if (turns.length > firstTurn && areSame(turns.at(-1).state, option.move.next)) {
      this.attempt.rewind(turns.length - 1);
      this.show(option.tracks);
    } else {
      this.play(option);
    }
  }

  /** Plays the option if there is just one, or else asks which is meant. */
  playOrAsk(options) {
    if (options.length === 1) {
      this.play(options[0]);
    } else {
      this.panel.list(options, (option) => this.play(option));
      this.say("That could be several moves. Choose one.");
    }
  }

  undo() {
    const { turns } = this.attempt;
    const { state, move } = turns.at(-1);
    this.attempt.rewind(turns.length - 1);
    this.show(this.layout.option(state, move).tracks.map(reversed));
  }

  rewind(count) {
    this.attempt.rewind(count);
    this.show();
  }

  /** Puts down whatever is chosen. */
  letGo() {
    this.controller.reset();
    this.board.letGo();
    this.marks.clear();
  }
}

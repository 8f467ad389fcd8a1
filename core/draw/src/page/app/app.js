// The whole page: which level is open, and whether it is played (by a `Session`) or its solution is
// watched (in a `Viewer`). `data` has the `games` and `levels` that `game.rs` describes.

const RULES = { task: TaskRules, maze: MazeRules, graph: GraphRules };
const LAYOUTS = { grid: GridLayout, places: PlacesLayout, maze: MazeLayout, frames: FramesLayout };

class App {
  constructor(data, progress) {
    this.data = data;
    this.progress = progress;
    this.board = new Board();
    this.marks = new Marks(this.board);
    this.panel = new Panel();
    byId("open-levels").hidden = data.levels.length < 2;
    this.open(progress.current);
  }

  get mode() {
    return byId("app").dataset.mode;
  }

  get level() {
    return this.data.levels[this.progress.current];
  }

  /** There is none while nothing can be moved. */
  get controller() {
    return this.mode === "play" && !this.session.isWon ? this.session.controller : undefined;
  }

  open(index) {
    this.session?.coach.dropPending();
    this.adviser?.cancel();
    this.progress.current = index;
    const { level } = this;
    this.loadGame(this.data.games[level.game]);
    this.board.open(this.game.layout);
    byId("open-levels").textContent = `Level ${index + 1} of ${this.data.levels.length}`;
    enable("watch", level.states.length > 1);
    enable("resume", !level.why);
    // A level that cannot be played says why not.
    if (level.why) {
      this.session = undefined;
      this.watch();
      return;
    }
    const { rules } = this.game;
    const attempt = new Attempt(rules, level.states[0], this.progress.of(index).choices);
    this.adviser = new Adviser(rules, level, this.adviser);
    this.session = new Session(this, this.game, attempt, this.adviser);
    this.play();
  }

  loadGame(spec) {
    if (this.game?.spec === spec) return;
    const rules = new RULES[spec.rules.kind](spec.rules);
    const layout = new LAYOUTS[spec.layout.kind](spec.layout, rules);
    this.game = { spec, rules, layout };
    byId("app").dataset.layout = spec.layout.kind;
    // The solver wrote this markup, and escaped all text in it.
    byId("goal-picture").innerHTML = spec.goal ?? "";
  }

  play() {
    byId("app").dataset.mode = "play";
    this.marks.reset();
    this.session.show();
  }

  watch() {
    this.session?.coach.dropPending();
    byId("app").dataset.mode = "watch";
    this.viewer = new Viewer(this, this.game, this.level);
  }

  toggleMoves() {
    this.panel.listsMoves = !this.panel.listsMoves;
    this.session.listMoves();
  }

  noteAttempt() {
    this.progress.note(this.session.attempt);
  }

  /** The next level, or after the last one the first that is still to be solved. */
  offerAfterWin() {
    const { levels } = this.data;
    if (levels.length === 1) return { label: "Play again", action: () => this.session.rewind(0) };
    const unsolved = levels.findIndex((_, index) => !this.progress.isSolved(index));
    if (unsolved < 0) return { label: "All levels", action: () => showLevels(this) };
    const next = this.progress.current + 1;
    return { label: "Next level", action: () => this.open(next < levels.length ? next : unsolved) };
  }
}

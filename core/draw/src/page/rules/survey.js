// Finds the distances to the goal of as many positions as fit, a few milliseconds at a time.
//
// It goes breadth first from its seeds, and then backward from the goals that it met. A distance is
// that of a real way, and is the least if the survey `isWhole`. A position is lost only if all that
// it can reach has been seen.

const SLICE_MILLISECONDS = 12;
/** So many values of states, and so many moves, take some tens of megabytes. */
const MAX_SURVEY_VALUES = 20_000_000;
const MAX_SURVEY_MOVES = 3_000_000;

class Survey {
  /**
   * `limits` has the most `states` and `milliseconds`. `known` gives the distance of a key, where
   * one is known from elsewhere.
   */
  constructor(rules, seeds, limits, known) {
    this.rules = rules;
    this.limits = limits;
    this.known = known;
    /** The number of each position, by its key. The lists below go by that number. */
    this.numbers = new Map();
    this.keys = [];
    this.distances = [];
    /** The position after the first move of its way. */
    this.onward = [];
    /** The moves that lead to a position form a linked list. This has the index of its head. */
    this.latestArrival = [];
    this.arrivals = { sources: [], costs: [], earlier: [] };
    /** The states that have not been expanded. */
    this.waiting = [];
    this.expanded = 0;
    this.milliseconds = 0;
    this.isCancelled = false;
    this.isDone = false;
    this.done = this.run(this.work(seeds));
  }

  get isWhole() {
    return this.isDone && this.expanded === this.keys.length;
  }

  /** The `distance` of a position, and the key that lies `onward`, if a way is known. */
  route(key) {
    const number = this.isDone ? this.numbers.get(key) : undefined;
    if (number === undefined || this.distances[number] === Infinity) return undefined;
    return { distance: this.distances[number], onward: this.keys[this.onward[number]] };
  }

  isLost(key) {
    return this.isDone && this.numbers.has(key) && !this.mayWin[this.numbers.get(key)];
  }

  /** Does the work, and lets the page answer its player in between. */
  async run(work) {
    while (!this.isDone && !this.isCancelled) {
      await new Promise((resolve) => setTimeout(resolve));
      const begun = performance.now();
      while (!this.isDone && performance.now() - begun < SLICE_MILLISECONDS) {
        this.isDone = work.next().done;
      }
      this.milliseconds += performance.now() - begun;
    }
  }

  *work(seeds) {
    for (const state of seeds) this.number(state, this.rules.key(state));
    while (this.expanded < this.keys.length && this.hasRoom(seeds[0].length)) {
      this.expand(this.expanded++);
      yield;
    }
    this.waiting = undefined;
    yield* this.findDistances();
    yield* this.findHope();
    this.arrivals = undefined;
  }

  hasRoom(valuesPerState) {
    return (
      this.keys.length <= Math.min(this.limits.states, MAX_SURVEY_VALUES / valuesPerState) &&
      this.arrivals.sources.length <= MAX_SURVEY_MOVES &&
      this.milliseconds <= this.limits.milliseconds
    );
  }

  number(state, key) {
    if (!this.numbers.has(key)) {
      const isGoal = this.rules.isGoal(state);
      this.numbers.set(key, this.keys.length);
      this.keys.push(key);
      this.distances.push(isGoal ? 0 : (this.known(key) ?? Infinity));
      this.onward.push(-1);
      this.latestArrival.push(-1);
      // Play ends at a goal.
      this.waiting.push(isGoal ? undefined : state);
    }
    return this.numbers.get(key);
  }

  expand(source) {
    const state = this.waiting[source];
    this.waiting[source] = undefined;
    const { sources, costs, earlier } = this.arrivals;
    for (const move of state ? this.rules.moves(state) : []) {
      const target = this.number(move.next, move.key);
      earlier.push(this.latestArrival[target]);
      this.latestArrival[target] = sources.length;
      sources.push(source);
      costs.push(move.cost);
    }
  }

  eachArrival(target, visit) {
    const { sources, costs, earlier } = this.arrivals;
    for (let index = this.latestArrival[target]; index >= 0; index = earlier[index]) {
      visit(sources[index], costs[index]);
    }
  }

  /** By Bellman, Ford and Moore. A set serves as their queue, as it is walked in order of arrival. */
  *findDistances() {
    const { distances } = this;
    const due = new Set([...distances.keys()].filter((number) => distances[number] < Infinity));
    for (const target of due) {
      due.delete(target);
      this.eachArrival(target, (source, cost) => {
        if (distances[target] + cost >= distances[source]) return;
        distances[source] = distances[target] + cost;
        this.onward[source] = target;
        due.add(source);
      });
      yield;
    }
  }

  /** Marks the positions that have a way, or lead to one that was not expanded. */
  *findHope() {
    this.mayWin = this.distances.map((own, number) => own < Infinity || number >= this.expanded);
    const due = [...this.keys.keys()].slice(this.expanded);
    for (const target of due) {
      this.eachArrival(target, (source) => {
        if (!this.mayWin[source]) due.push(source);
        this.mayWin[source] = true;
      });
      yield;
    }
  }
}

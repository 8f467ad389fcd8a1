// Finds the distances to the goal of as many positions as fit. It works in slices of a few
// milliseconds, so its methods are generators, and each `yield` is a place to pause.
//
// 1. A breadth-first search from the seeds numbers positions and records moves, up to the limits.
// 2. `findDistances` goes backward from the goals that it met. A distance is that of a real route,
//    and is the least if the survey `isWhole`.
// 3. `findWinnable` goes backward from the frontier. A position that reaches neither that nor a
//    goal is proved lost.

const SLICE_MILLISECONDS = 12;
/** So many values of states, and so many moves, take some tens of megabytes. */
const MAX_SURVEY_VALUES = 20_000_000;
const MAX_SURVEY_MOVES = 3_000_000;

/** The moves between numbered positions, as a linked list for each target. */
class ReverseEdges {
  constructor() {
    /** By target: the index of the last edge to it, or -1. */
    this.latest = [];
    /** These three go by the index of an edge. `earlier` has the one before it to that target. */
    this.sources = [];
    this.costs = [];
    this.earlier = [];
  }

  get count() {
    return this.sources.length;
  }

  addPosition() {
    this.latest.push(-1);
  }

  add(source, target, cost) {
    this.earlier.push(this.latest[target]);
    this.latest[target] = this.count;
    this.sources.push(source);
    this.costs.push(cost);
  }

  /** Calls `visit(source, cost)` for each move that leads to the target. */
  forEachInto(target, visit) {
    for (let index = this.latest[target]; index >= 0; index = this.earlier[index]) {
      visit(this.sources[index], this.costs[index]);
    }
  }
}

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
    /** The position after the first move of its route. */
    this.onward = [];
    /** Whether it is not proved lost. This is filled last. */
    this.mayWin = [];
    /** The states that have not been expanded. */
    this.waiting = [];

    this.edges = new ReverseEdges();
    /** The positions with lower numbers have been expanded, and the others are the frontier. */
    this.expanded = 0;
    this.milliseconds = 0;
    this.isCancelled = false;
    this.isDone = false;
    this.done = this.run(this.work(seeds));
  }

  get isWhole() {
    return this.isDone && this.expanded === this.keys.length;
  }

  /** The `distance` of a position, and the key that lies `onward`, if a route is known. */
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
    for (const state of seeds) this.intern(state, this.rules.key(state));
    while (this.expanded < this.keys.length && this.hasRoom(seeds[0].length)) {
      this.expand(this.expanded++);
      yield;
    }
    this.waiting = undefined;
    yield* this.findDistances();
    yield* this.findWinnable();
    this.edges = undefined;
  }

  hasRoom(valuesPerState) {
    return (
      this.keys.length <= Math.min(this.limits.states, MAX_SURVEY_VALUES / valuesPerState) &&
      this.edges.count <= MAX_SURVEY_MOVES &&
      this.milliseconds <= this.limits.milliseconds
    );
  }

  /** The number of a position, which is added if it is new. */
  intern(state, key) {
    if (!this.numbers.has(key)) {
      const isGoal = this.rules.isGoal(state);
      this.numbers.set(key, this.keys.length);
      this.keys.push(key);
      this.distances.push(isGoal ? 0 : (this.known(key) ?? Infinity));
      this.onward.push(-1);
      this.edges.addPosition();
      // Play ends at a goal.
      this.waiting.push(isGoal ? undefined : state);
    }
    return this.numbers.get(key);
  }

  expand(source) {
    const state = this.waiting[source];
    if (!state) return;
    this.waiting[source] = undefined;
    for (const move of this.rules.moves(state)) {
      this.edges.add(source, this.intern(move.next, move.key), move.cost);
    }
  }

  /** The Bellman-Ford-Moore algorithm. A Set is the queue, as it iterates in order of insertion. */
  *findDistances() {
    const { distances } = this;
    const queue = new Set([...distances.keys()].filter((number) => distances[number] < Infinity));
    for (const target of queue) {
      queue.delete(target);
      this.edges.forEachInto(target, (source, cost) => {
        if (distances[target] + cost >= distances[source]) return;
        distances[source] = distances[target] + cost;
        this.onward[source] = target;
        queue.add(source);
      });
      yield;
    }
  }

  /** Marks the positions that have a route to a goal, or lead to the frontier. */
  *findWinnable() {
    this.mayWin = this.distances.map((left, number) => left < Infinity || number >= this.expanded);
    const queue = [...this.keys.keys()].slice(this.expanded);
    for (const target of queue) {
      this.edges.forEachInto(target, (source) => {
        if (!this.mayWin[source]) queue.push(source);
        this.mayWin[source] = true;
      });
      yield;
    }
  }
}

// The stage of an action in which one piece, the *mover*, takes steps. It is known by its *spot*,
// which is a number for the place where it stands.
//
// A *step* has the `state` that it gives, and the step `before` it. It may also have the `operator`
// that made it, and the spot of its `mover`.
//
// A *way* is one manner of stepping, such as "to the left". It is a `Hops` or a `Shift`, and gives
// the spots of the `movers` that may begin, and the `step` that follows another, if there is one.

/** A way in which each step is an operator. A mover's first step has operators of its own. */
class Hops {
  constructor(spec, operators) {
    const bySpot = (hops) => new Map(hops.map((hop) => [hop.from, hop]));
    this.first = bySpot(spec.first);
    this.later = bySpot(spec.later);
    this.operators = operators;
  }

  movers(state) {
    const hops = [...this.first.values()];
    return hops.filter((hop) => this.operators[hop.operator].applies(state)).map((hop) => hop.from);
  }

  step(before, isFirst) {
    const hop = (isFirst ? this.first : this.later).get(before.mover);
    const operator = this.operators[hop?.operator];
    const state = operator?.apply(before.state);
    return state && { state, before, operator, mover: hop.to };
  }
}

/** A way for rigid pieces. A piece is all the variables that hold one value. */
class Shift {
  constructor(spec, compiler) {
    this.pieces = compiler.lists[spec.pieces];
    this.blank = spec.blank;
    /** For each variable, the next one along this way, or -1 at the edge. */
    this.successors = compiler.lists[spec.successors];
    /** For each variable, its track. If there are tracks, a piece must lie within one to move. */
    this.tracks = compiler.lists[spec.tracks];
  }

  /** A piece's spot is its first variable. */
  movers(state) {
    return this.pieces.map((piece) => state.indexOf(piece)).filter((spot) => spot >= 0);
  }

  step(before) {
    const { state, mover } = before;
    const piece = state[mover];
    const vacated = [];
    for (let cell = mover; cell >= 0; cell = state.indexOf(piece, cell + 1)) {
      const successor = this.successors[cell];
      if (successor < 0) return undefined;
      if (state[successor] !== this.blank && state[successor] !== piece) return undefined;
      if (this.tracks && this.tracks[cell] !== this.tracks[mover]) return undefined;
      vacated.push(cell);
    }
    const next = state.slice();
    for (const cell of vacated) next[cell] = this.blank;
    for (const cell of vacated) next[this.successors[cell]] = piece;
    return { state: next, before, operator: undefined, mover: this.successors[mover] };
  }
}

/** The solver refuses a mover that takes more steps, or that finds more positions. */
const MAX_TRAVEL_STEPS = 100_000;

class Travel {
  constructor(spec, operators, compiler) {
    /**
     * Where a mover may stop: after one step ("once"), after any number along one way ("any"), at
     * the end of that way ("end"), or after any steps along any ways ("path").
     */
    this.repeat = spec.repeat;
    this.ways = spec.ways.map((way) =>
      way.kind === "hops" ? new Hops(way, operators) : new Shift(way, compiler),
    );
  }

  /** Every step after which a mover can stop: by mover, and then the nearest first. */
  outcomes(from) {
    const movers = new Set(this.ways.flatMap((way) => way.movers(from.state)));
    const stops = [];
    for (const mover of [...movers].sort((one, other) => one - other)) {
      const start = { state: from.state, before: from.before, operator: from.operator, mover };
      if (this.repeat === "path") this.addPaths(start, stops);
      else this.addLine(start, stops);
    }
    return stops;
  }

  /** For a mover that keeps to one way. One that goes round for ever has no end to stop at. */
  addLine(start, stops) {
    const [way] = this.ways;
    let here = way.step(start, true);
    if (this.repeat === "once") {
      if (here) stops.push(here);
      return;
    }

    const seenAtStart = [];
    for (let taken = 0; here && taken < MAX_TRAVEL_STEPS; taken++) {
      if (here.mover === start.mover) {
        const key = keyOf(here.state);
        if (seenAtStart.includes(key)) return;
        seenAtStart.push(key);
      }
      const ahead = way.step(here, false);
      if (!ahead || this.repeat === "any") stops.push(here);
      here = ahead;
    }
  }

  /** For a mover that may change its way, breadth first. */
  addPaths(start, stops) {
    const seen = new Set();
    const queue = [start];
    for (const here of queue) {
      for (const way of this.ways) {
        const next = way.step(here, here === start);
        if (!next) continue;
        const key = `${next.mover} ${keyOf(next.state)}`;
        if (seen.has(key)) continue;
        seen.add(key);
        stops.push(next);
        queue.push(next);
      }
      if (seen.size >= MAX_TRAVEL_STEPS) return;
    }
  }
}

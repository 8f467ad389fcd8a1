// The stage of an action in which one mover takes steps.
//
// A *step* is the `state` that it gives, with the step `before` it. It may also have the `operator`
// that made it, and the spot of its `mover`.

/** A way to step in which each step is an operator. */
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

/** A way to step for rigid pieces. A piece is all the variables that hold one value. */
class Shift {
  constructor(spec, compiler) {
    this.pieces = compiler.lists[spec.pieces];
    this.blank = spec.blank;
    this.successors = compiler.lists[spec.successors];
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
    for (let own = mover; own >= 0; own = state.indexOf(piece, own + 1)) {
      const successor = this.successors[own];
      if (successor < 0) return undefined;
      if (state[successor] !== this.blank && state[successor] !== piece) return undefined;
      if (this.tracks && this.tracks[own] !== this.tracks[mover]) return undefined;
      vacated.push(own);
    }
    const next = state.slice();
    for (const own of vacated) next[own] = this.blank;
    for (const own of vacated) next[this.successors[own]] = piece;
    return { state: next, before, operator: undefined, mover: this.successors[mover] };
  }
}

/** The solver refuses a mover that takes more steps, or that finds more positions. */
const MAX_TRAVEL_STEPS = 100_000;

class Travel {
  constructor(spec, operators, compiler) {
    this.repeat = spec.repeat;
    const way = (own) =>
      own.kind === "hops" ? new Hops(own, operators) : new Shift(own, compiler);
    this.ways = spec.ways.map(way);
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
    const seenAtStart = [];
    let here = way.step(start, true);
    for (let taken = 0; here && taken < MAX_TRAVEL_STEPS; taken++) {
      if (this.repeat !== "once" && here.mover === start.mover) {
        const key = keyOf(here.state);
        if (seenAtStart.includes(key)) return;
        seenAtStart.push(key);
      }
      const ahead = this.repeat === "once" ? undefined : way.step(here, false);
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
        const key = next && `${next.mover} ${keyOf(next.state)}`;
        if (!next || seen.has(key)) continue;
        seen.add(key);
        stops.push(next);
        queue.push(next);
      }
      if (seen.size >= MAX_TRAVEL_STEPS) return;
    }
  }
}

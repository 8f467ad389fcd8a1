// An interpreter of ground tasks. It gives the same moves as the solver's executor, in its order.
//
// An *action* is a series of stages: a `Choice`, a `Fixpoint` or a `Travel`. Each stage takes a
// step and gives its `outcomes`, which are the steps that can follow. A *step* has the `state` that
// it reaches and the step `before` it, so that a move can be animated.
//
// All kinds of rules have `isGoal`, `key` and `moves`. States with one key are one position. A move
// has its `cost`, the `next` state, and the `key` of that.

const MAX_FIXPOINT_STEPS = 1_000_000;
/** Later steps of a fixpoint are made, but not kept to be shown. */
const MAX_STEPS_SHOWN = 300;

const keyOf = (state) => String.fromCharCode.apply(null, state);
const areSame = (one, other) => one.every((value, index) => value === other[index]);

/** The stage that applies any one of its operators. */
class Choice {
  constructor(operators) {
    this.operators = operators;
  }

  outcomes(before) {
    const steps = [];
    for (const operator of this.operators) {
      const state = operator.apply(before.state);
      if (state) steps.push({ state, before, operator, mover: undefined });
    }
    return steps;
  }
}

/** The stage that applies the first operator that changes the state, until none does. */
class Fixpoint {
  constructor(operators) {
    this.operators = operators;
  }

  firstChange(state) {
    for (const operator of this.operators) {
      const next = operator.apply(state);
      if (next && !areSame(next, state)) return next;
    }
    return undefined;
  }

  /**
   * The step at which it comes to rest, or none if it never does. Cycles are found by Brent's
   * method: each state is compared with a checkpoint, which moves on at each power of two.
   */
  outcomes(from) {
    let here = from;
    let checkpoint = from.state;
    for (let taken = 1; taken <= MAX_FIXPOINT_STEPS; taken++) {
      const state = this.firstChange(here.state);
      if (!state) return [here];
      if (areSame(state, checkpoint)) break;
      if (Number.isInteger(Math.log2(taken))) checkpoint = state;
      const before = taken <= MAX_STEPS_SHOWN ? here : here.before;
      here = { state, before, isForced: true };
    }
    return [];
  }
}

function compileStage(spec, operators, compiler) {
  const inRange = ({ start, end }) => operators.slice(start, end);
  if (spec.kind === "choose") return new Choice(inRange(spec.operators));
  if (spec.kind === "fixpoint") return new Fixpoint(spec.ranges.flatMap(inRange));
  return new Travel(spec, operators, compiler);
}

class TaskRules {
  constructor(spec) {
    const compiler = new Compiler(spec.lists);
    const operators = spec.operators.map((each, index) => new Operator(each, index, compiler));
    this.actions = spec.actions.map(({ cost, stages }) => ({
      cost,
      stages: stages.map((stage) => compileStage(stage, operators, compiler)),
    }));
    this.isGoal = compiler.formula(spec.goal);
    this.isForbidden = compiler.formula(spec.forbidden);
    /** Sets of values that stand for alike pieces. */
    this.interchangeable = spec.interchangeable;
    this.hasCosts = this.actions.some((action) => action.cost !== 1);
  }

  /** Alike pieces are renamed in the order in which they first appear. */
  key(state) {
    if (this.interchangeable.length === 0) return keyOf(state);
    const renamed = [];
    for (const set of this.interchangeable) {
      const present = set.filter((value) => state.includes(value));
      present.sort((one, other) => state.indexOf(one) - state.indexOf(other));
      present.forEach((value, rank) => (renamed[value] = set[rank]));
    }
    return keyOf(state.map((value) => renamed[value] ?? value));
  }

  /**
   * One move for each position that an action leads to: the first of the cheapest. A move also has
   * the index of its `action`, and its `last` step.
   */
  moves(state) {
    const unchanged = this.key(state);
    const moves = new Map();
    this.actions.forEach(({ cost, stages }, action) => {
      for (const last of outcomesOf(stages, state)) {
        if (this.isForbidden(last.state)) continue;
        const key = this.key(last.state);
        if (key === unchanged || moves.get(key)?.cost <= cost) continue;
        // A cheaper move takes its own place in the order, and not that of the one it replaces.
        moves.delete(key);
        moves.set(key, { cost, next: last.state, key, action, last });
      }
    });
    return [...moves.values()];
  }
}

/** Runs each stage on every step that the one before gives. */
function outcomesOf(stages, state) {
  let steps = [{ state, before: undefined, operator: undefined, mover: undefined }];
  for (const stage of stages) {
    const onward = (step) => stage.outcomes(step);
    steps = steps.length === 1 ? onward(steps[0]) : steps.flatMap(onward);
  }
  return steps;
}

/** The steps of a move, in order. */
function stepsOf(move) {
  const steps = [];
  for (let step = move.last; step.before; step = step.before) steps.push(step);
  return steps.reverse();
}

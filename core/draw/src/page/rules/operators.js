// The formulas and operators of a ground task, as `mice-task` defines them. A state is an array
// with the value of each variable, and is never changed.
//
// A `spec` is the JSON that `task.rs` writes for something. Specs name a list of numbers by its
// index in one shared array of lists.

const MAX_VALUES = 128;

/** Turns specs into tables and functions. */
class Compiler {
  constructor(lists) {
    this.lists = lists;
    this.sets = [];
  }

  /** The list with this index as a table by value: 1 for those in the list, and otherwise 0. */
  set(list) {
    if (!this.sets[list]) {
      this.sets[list] = new Uint8Array(MAX_VALUES);
      for (const value of this.lists[list]) this.sets[list][value] = 1;
    }
    return this.sets[list];
  }

  /** A function that says whether the formula holds in a state. */
  formula(spec) {
    if (spec.in) {
      const [variable, list] = spec.in;
      const values = this.set(list);
      return (state) => values[state[variable]] === 1;
    }
    if (spec.same) return (state) => state[spec.same[0]] === state[spec.same[1]];
    if (spec.differ) return (state) => state[spec.differ[0]] !== state[spec.differ[1]];
    if (spec.count) return this.countFormula(spec.count);
    const parts = (spec.all ?? spec.any).map((part) => this.formula(part));
    if (spec.all) return (state) => parts.every((holds) => holds(state));
    return (state) => parts.some((holds) => holds(state));
  }

  /** Exactly `wanted` of the variables hold one of the values. */
  countFormula({ vars, values, wanted }) {
    const variables = this.lists[vars];
    const isCounted = this.set(values);
    return (state) => {
      let count = 0;
      for (const variable of variables) count += isCounted[state[variable]];
      return count === wanted;
    };
  }
}

/**
 * A condition holds if its variable has one of its `values`, and equals its `twin` variable (often
 * itself). An effect sets its variable to a `value`, or else to that of its `source`, perhaps
 * translated by a `map`.
 */
class Operator {
  constructor(spec, index, compiler) {
    this.index = index;
    this.conditions = spec.conditions.map(([variable, list, twin]) => ({
      variable,
      values: compiler.set(list),
      isExact: compiler.lists[list].length === 1,
      twin,
    }));
    this.effects = spec.effects.map((effect) => ({
      variable: effect.var,
      value: effect.value,
      source: effect.source,
      map: compiler.lists[effect.map],
    }));
    this.guard = spec.guard && compiler.formula(spec.guard);
  }

  applies(state) {
    for (const { variable, values, twin } of this.conditions) {
      if (values[state[variable]] === 0 || state[variable] !== state[twin]) return false;
    }
    return !this.guard || this.guard(state);
  }

  /** The state after it, if it applies. */
  apply(state) {
    if (!this.applies(state)) return undefined;
    const next = state.slice();
    for (const { variable, value, source, map } of this.effects) {
      next[variable] = value ?? (map ? map[state[source]] : state[source]);
    }
    return next;
  }
}

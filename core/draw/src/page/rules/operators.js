// The formulas and operators of a ground task, as `mice-task` defines them. A state is an array
// with the value of each variable, and is never changed.

const MAX_VALUES = 128;

/** Turns the forms that the solver wrote into functions. */
class Compiler {
  constructor(lists) {
    this.lists = lists;
    this.sets = [];
  }

  /** A list of values as a table, which has 1 for each of them. */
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
      const [variable, values] = [spec.in[0], this.set(spec.in[1])];
      return (state) => values[state[variable]] === 1;
    }
    if (spec.same) return (state) => state[spec.same[0]] === state[spec.same[1]];
    if (spec.differ) return (state) => state[spec.differ[0]] !== state[spec.differ[1]];
    if (spec.count) {
      const [variables, values] = [this.lists[spec.count.vars], this.set(spec.count.values)];
      const count = (state) => variables.reduce((sum, own) => sum + values[state[own]], 0);
      return (state) => count(state) === spec.count.wanted;
    }
    const parts = (spec.all ?? spec.any).map((part) => this.formula(part));
    if (spec.all) return (state) => parts.every((holds) => holds(state));
    return (state) => parts.some((holds) => holds(state));
  }
}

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

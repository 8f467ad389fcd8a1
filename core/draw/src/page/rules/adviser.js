// Knows a route to the goal from a position, for hints. It has three sources:
//
// - the solver's solution;
// - a wide `Survey` that spreads from that solution, begun when the level opens;
// - a small one that spreads from the player's position, if the other two do not know it.
//
// A *route* is the `distance` to the goal, and the key of the position that lies `onward`.

const WIDE_SURVEY = { states: 250_000, milliseconds: 4000 };
const SMALL_SURVEY = { states: 20_000, milliseconds: 400 };

class Adviser {
  /** It takes over the survey of an `earlier` adviser, if that holds this level too. */
  constructor(rules, level, earlier) {
    this.rules = rules;
    this.level = level;
    this.solution = routesAlong(level, rules);
    this.start = rules.key(level.states[0]);

    const survey = earlier?.wide;
    if (survey?.rules === rules && survey.isWhole && survey.numbers.has(this.start)) {
      this.wide = survey;
    } else {
      const known = (key) => this.solution.get(key)?.distance;
      this.wide = new Survey(rules, level.states, WIDE_SURVEY, known);
    }
    this.small = undefined;
    /** The key of the position from which the small survey spreads. */
    this.smallSeed = undefined;
    /** The key of the position that `study` was last asked about. */
    this.studied = undefined;
  }

  cancel() {
    this.wide.isCancelled = true;
    if (this.small) this.small.isCancelled = true;
  }

  /** The least cost from the start, if that is known. */
  get best() {
    if (this.level.best !== null) return this.level.best;
    return this.wide.isWhole ? this.wide.route(this.start)?.distance : undefined;
  }

  /** The shorter of the routes that the solution and the wide survey know, if either does. */
  mainRoute(key) {
    const solved = this.solution.get(key);
    const surveyed = this.wide.route(key);
    if (!solved || !surveyed) return solved ?? surveyed;
    return surveyed.distance < solved.distance ? surveyed : solved;
  }

  route(key) {
    return this.mainRoute(key) ?? this.small?.route(key);
  }

  isLost(key) {
    return this.wide.isLost(key) || Boolean(this.small?.isLost(key));
  }

  /** Resolves when `route` and `isLost` know all that they will of this state. */
  async study(state) {
    const key = this.rules.key(state);
    this.studied = key;
    if (this.solution.has(key) && this.level.best !== null) return;
    await this.wide.done;
    if (this.studied !== key || this.route(key) || this.isLost(key)) return;

    if (this.smallSeed !== key) {
      if (this.small) this.small.isCancelled = true;
      const known = (other) => this.mainRoute(other)?.distance;
      this.small = new Survey(this.rules, [state], SMALL_SURVEY, known);
      this.smallSeed = key;
    }
    await this.small.done;
  }
}

/** The route from each position of a level's solution, by its key. */
function routesAlong({ states, costs }, rules) {
  const routes = new Map();
  if (!rules.isGoal(states.at(-1))) return routes;
  let route = { distance: 0, onward: undefined };
  for (let index = states.length - 1; index >= 0; index--) {
    const key = rules.key(states[index]);
    if (!routes.has(key)) routes.set(key, route);
    route = { distance: routes.get(key).distance + costs[index - 1], onward: key };
  }
  return routes;
}

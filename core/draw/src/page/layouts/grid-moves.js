// What a move on a grid looks like, and what it is called.
//
// Its option also has:
// - `carries`: each `piece` that the player's own steps take along, with that part of its `path`;
// - the `cell` to tap, if it carries nothing and has one;
// - the `way` in which it begins, if it has one;
// - `isFree`, if a piece is lifted to its place and does not slide there.

function gridOption(layout, state, move) {
  const verb = layout.spec.verbs[move.action];
  const steps = stepsOf(move);
  const own = steps.filter((step) => !step.isForced);
  const follower = new Follower(layout, verb);

  for (const step of own) follower.follow(step);
  const carries = follower.tracks.map(({ from, path }) => ({ piece: from, path: [...path] }));
  carries.sort((one, other) => other.piece.shape.isWalker - one.piece.shape.isWalker);
  for (const step of steps.slice(own.length)) follower.follow(step);

  const [first] = carries;
  const option = {
    move,
    tracks: follower.tracks,
    carries,
    cell: first || !own[0] ? undefined : cellToTap(layout, own[0]),
    direction: first ? minus(first.path[1], first.path[0]) : DIRECTIONS[verb.turn],
    isFree: verb.isFree && !first?.piece.shape.isWalker,
  };
  return { ...option, name: nameOf(option, verb, layout, state), arrows: arrowsOf(option, layout) };
}

/** The cell that a step's rule is about, or else the first that it changes. */
function cellToTap(layout, { before, state, operator }) {
  const changed = layout.spec.cells.filter((_, own) => before.state[own] !== state[own]);
  const anchor = layout.spec.anchors[operator?.index];
  const holdsPiece = layout.pieces(before.state).some((piece) => piece.cells.includes(anchor));
  return holdsPiece || changed.includes(anchor) ? anchor : changed[0];
}

function arrowsOf({ carries, cell, direction }, layout) {
  if (carries.length > 0) {
    // It begins in the piece's leading cell, and so ends on one that a tap would bring it to.
    const [{ piece, path }] = carries;
    const centres = layout.boxes(piece).map(centre);
    const leading = allMinBy(centres, (point) => -dot(point, minus(path.at(-1), path[0])));
    return [path.map((point) => plus(point, minus(middleOf(leading), piece.at)))];
  }
  if (cell !== undefined) return [[centre(layout.box(cell))]];
  const middle = centre(layout.stage.bounds);
  const half = times(direction ?? [0, 0], layout.unit);
  return [direction ? [minus(middle, half), plus(middle, half)] : [middle]];
}

/** As in "slide car A left 2", "push up" or "press row 2, column 1". */
function nameOf({ carries, cell, direction }, verb, layout, state) {
  const square = (own) => {
    const { row, column } = layout.position(own);
    return `row ${row + 1}, column ${column + 1}`;
  };
  if (carries.length === 0) {
    const where = cell === undefined ? "" : `at ${square(cell)}`;
    return [verb.name, direction && directionInWords(direction), where].filter(Boolean).join(" ");
  }

  const [{ piece, path }] = carries;
  const route = pathInWords(path, layout.unit);
  if (piece.shape.isWalker && !verb.isFree && /^\p{L}+$/u.test(verb.name)) {
    return `${verb.name} ${route}`;
  }
  const isCompany = (carry) => String(minus(carry.path[1], carry.path[0])) === String(direction);
  const names = new Set(carries.filter(isCompany).map((carry) => carry.piece.shape.name));
  const isNamesake = (other) => other.shape.name === piece.shape.name;
  const hasNamesakes = layout.pieces(state).filter(isNamesake).length > 1;
  const where = hasNamesakes ? `, from ${square(piece.cells[0])}` : "";
  return `move ${listInWords([...names])} ${route}${where}`;
}

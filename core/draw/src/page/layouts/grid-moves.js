// What a move on a grid looks like, and what it is called.
//
// A move is the player's own steps, followed by any that the rules force, such as falls. Its
// *option* has the `move`, its `name`, the `tracks` of all pieces, the `arrows` of its hint, and:
//
// - `carries`: each `piece` that the player's own steps move, with that part of its `path`. The
//   walker (the one piece that makes every move, as in Sokoban) comes first;
// - the `cell` to tap, if it carries nothing and has one;
// - the `direction` in which it begins, if it has one;
// - `isFree`, if a piece is lifted to its place and does not slide there.

function gridOption(layout, state, move) {
  const verb = layout.spec.verbs[move.action];
  const steps = stepsOf(move);
  const playerSteps = steps.filter((step) => !step.isForced);
  const follower = new Follower(layout, verb);

  for (const step of playerSteps) follower.follow(step);
  const carries = follower.tracks.map(({ from, path }) => ({ piece: from, path: [...path] }));
  carries.sort((one, other) => other.piece.shape.isWalker - one.piece.shape.isWalker);
  for (const step of steps.slice(playerSteps.length)) follower.follow(step);

  const [first] = carries;
  const isTapped = !first && playerSteps.length > 0;
  const option = {
    move,
    tracks: follower.tracks,
    carries,
    cell: isTapped ? cellToTap(layout, playerSteps[0]) : undefined,
    direction: first ? firstLegOf(first.path) : DIRECTIONS[verb.turn],
    isFree: verb.isFree && !first?.piece.shape.isWalker,
  };
  option.name = first ? nameOfCarry(option, verb, layout, state) : nameOfTap(option, verb, layout);
  option.arrows = [arrowOf(option, layout)];
  return option;
}

const firstLegOf = (path) => minus(path[1], path[0]);

/** The cell that a step's rule is about, or else the first that it changes. */
function cellToTap(layout, { before, state, operator }) {
  const changed = layout.spec.cells.filter((_, index) => before.state[index] !== state[index]);
  const anchor = layout.spec.anchors[operator?.index];
  const holdsPiece = layout.pieces(before.state).some((piece) => piece.cells.includes(anchor));
  return holdsPiece || changed.includes(anchor) ? anchor : changed[0];
}

/** The path that a hint draws. A path of one point is a place to tap. */
function arrowOf({ carries, cell, direction }, layout) {
  if (carries.length > 0) {
    // It begins in the piece's leading cell, and so ends on one that a tap would bring it to.
    const [{ piece, path }] = carries;
    const centres = layout.boxes(piece).map(centre);
    const leading = allMinBy(centres, (point) => -dot(point, displacement(path)));
    const shift = minus(middleOf(leading), piece.at);
    return path.map((point) => plus(point, shift));
  }
  if (cell !== undefined) return [centre(layout.box(cell))];

  const middle = centre(layout.stage.bounds);
  if (!direction) return [middle];
  const half = times(direction, layout.unit);
  return [minus(middle, half), plus(middle, half)];
}

function cellInWords(cell, layout) {
  const { row, column } = layout.position(cell);
  return `row ${row + 1}, column ${column + 1}`;
}

/** For a move that carries no piece, as in "tilt left" or "press at row 2, column 1". */
function nameOfTap({ cell, direction }, verb, layout) {
  const words = [verb.name];
  if (direction) words.push(directionInWords(direction));
  if (cell !== undefined) words.push(`at ${cellInWords(cell, layout)}`);
  return words.filter(Boolean).join(" ");
}

/** As in "push up" for a walker, or else "move car A left 2". */
function nameOfCarry({ carries, direction }, verb, layout, state) {
  const [{ piece, path }] = carries;
  const route = pathInWords(path, layout.unit);
  const isOneWord = /^\p{L}+$/u.test(verb.name);
  if (piece.shape.isWalker && !verb.isFree && isOneWord) return `${verb.name} ${route}`;

  const together = carries.filter((carry) => areSame(firstLegOf(carry.path), direction));
  const names = new Set(together.map((carry) => carry.piece.shape.name));
  const namesakes = layout.pieces(state).filter((other) => other.shape.name === piece.shape.name);
  const where = namesakes.length > 1 ? `, from ${cellInWords(piece.cells[0], layout)}` : "";
  return `move ${listInWords([...names])} ${route}${where}`;
}

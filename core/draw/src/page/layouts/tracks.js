// What all layouts share. A *layout* says how a puzzle looks: it gives the `stage` (the backdrop),
// the `pieces` of a state, a state in `words`, and the `option` of a move. It may also `keepInView`
// a state by changing its stage, and give the `trail` of a walk.
//
// - A *piece* has its `figure`, which is markup, the point that it is `at`, and an `id` for both.
//   One that `stays` is only ever replaced, and never travels.
// - A *track* takes a piece `from` one place `to` another, along a `path`.
// - An *option* is a legal move as the player sees it. It has its `move`, its `name`, its `tracks`,
//   and the `arrows` that a hint draws.
//
// A state does not say which piece went where. So `matchPieces` pairs each piece that has arrived
// somewhere with one that has left.

/** Where more pieces than this change at once, they do not travel. */
const MAX_PAIRED = 256;

/** `kind` tells the figures of one layout apart. */
const pieceAt = (at, kind, figure) => ({ id: `${kind} ${at}`, kind, figure, at });

const straightTrack = (from, to) => ({ from, to, path: [from.at, to.at] });
const reversed = ({ from, to, path }) => ({ from: to, to: from, path: [...path].reverse() });

/** The pieces of one list that are not in the other. */
function without(pieces, others) {
  const ids = new Set(others.map((piece) => piece.id));
  return pieces.filter((piece) => !ids.has(piece.id));
}

/**
 * The `tracks` between two lists of pieces, and those that are `gone` or have `come` without one.
 */
function matchPieces(before, after) {
  const gone = without(before, after);
  const arrivals = without(after, before);
  if (gone.length > MAX_PAIRED) return { tracks: [], gone, come: arrivals };

  const tracks = [];
  const come = [];
  for (const [index, arrival] of arrivals.entries()) {
    const isAlike = (piece) => piece.kind === arrival.kind && !piece.stays;
    const candidates = gone.filter(isAlike);
    // Where more have left than arrive, one has jumped the others and taken them.
    const isJump = candidates.length > arrivals.slice(index).filter(isAlike).length;
    const source = minBy(candidates, (piece) => unlikeliness(minus(arrival.at, piece.at), isJump));
    if (source) {
      gone.splice(gone.indexOf(source), 1);
      tracks.push(straightTrack(source, arrival));
    } else {
      come.push(arrival);
    }
  }
  return { tracks, gone, come };
}

/**
 * Ranks the offsets by which a piece may have come. Along a row or a column is likelier than
 * slanting. Then nearer is likelier, but after a jump farther is.
 */
function unlikeliness(offset, isJump) {
  const SLANTING = 1e6;
  const penalty = offset.includes(0) ? 0 : SLANTING;
  return isJump ? penalty - length(offset) : penalty + length(offset);
}

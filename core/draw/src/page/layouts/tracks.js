// Follows pieces from one picture to the next. A picture has no names for them, so each piece that
// has arrived somewhere is paired with one that has left.
//
// A layout gives the `stage`, the `pieces` of a state, a state in words, and the `option` that shows
// a move. It may also `keepInView` a state by changing its stage, and give the `trail` of a walk.
//
// - A *piece* has its `figure`, which is markup, the point that it is `at`, and an `id` for both.
// - A *track* takes a piece `from` one place `to` another, along a `path`.
// - An *option* has its `move`, its `name`, its `tracks`, and the `arrows` that a hint draws.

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

/** The `tracks` between two pictures, and the pieces that are `gone` or have `come` without one. */
function matchPieces(before, after) {
  const gone = without(before, after);
  const arrivals = without(after, before);
  if (gone.length > MAX_PAIRED) return { tracks: [], gone, come: arrivals };

  const tracks = [];
  const come = [];
  for (const [index, arrival] of arrivals.entries()) {
    const isTwin = (piece) => piece.kind === arrival.kind && !piece.stays;
    const twins = gone.filter(isTwin);
    // Where more have left than arrive, one has jumped the others and taken them.
    const isJump = twins.length > arrivals.slice(index).filter(isTwin).length;
    const source = minBy(twins, (twin) => unlikeliness(minus(arrival.at, twin.at), isJump));
    if (source) {
      gone.splice(gone.indexOf(source), 1);
      tracks.push(straightTrack(source, arrival));
    } else {
      come.push(arrival);
    }
  }
  return { tracks, gone, come };
}

/** Any straight way is likelier than a slanting one. */
function unlikeliness(offset, isJump) {
  const SLANTING = 1e6;
  return (offset.includes(0) ? 0 : SLANTING) + (isJump ? -length(offset) : length(offset));
}

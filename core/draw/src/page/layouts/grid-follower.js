// Follows each piece of a grid through the steps of one move.
//
// One step moves some pieces, each along a straight *leg*. The legs of a piece are joined into its
// *track*, which leads `from` the piece before the move, along a `path`, `to` the piece after it.

/** Whether just one piece has left, and one of another kind has come to another cell. */
function hasTurnedInto(gone, come) {
  if (gone.length !== 1 || come.length !== 1) return false;
  return !gone[0].stays && gone[0].cells[0] !== come[0].cells[0];
}

class Follower {
  constructor(layout, verb) {
    this.layout = layout;
    this.wraps = layout.spec.wraps && !verb.isFree;
    /** The track of a piece that has vanished leads `to` nothing. */
    this.tracks = [];
    /** A piece that the move has made has no track, as it was not there to be seen. */
    this.newIds = new Set();
  }

  follow(step) {
    const { legs, gone, come } = this.changesIn(step);
    const tracksByEnd = new Map(this.tracks.map((track) => [track.to?.id, track]));
    for (const piece of gone) {
      const track = tracksByEnd.get(piece.id);
      if (track) track.to = undefined;
    }
    for (const { from, to } of legs) {
      if (this.newIds.has(from.id)) come.push(to);
      else this.extend(tracksByEnd.get(from.id) ?? this.begin(from), to);
    }
    for (const piece of come) this.newIds.add(piece.id);
  }

  /** The `legs` of a step, and the pieces that are `gone` or have `come` without one. */
  changesIn(step) {
    const before = this.layout.pieces(step.before.state);
    const after = this.layout.pieces(step.state);
    const { tracks, gone, come } = matchPieces(before, after);
    if (hasTurnedInto(gone, come)) tracks.push(straightTrack(gone.pop(), come.pop()));
    // Where a piece was taken, a jump is a real one.
    const legs = gone.length > 0 ? tracks : tracks.flatMap((leg) => this.asTrain(leg, step));
    return { legs, gone, come };
  }

  begin(piece) {
    const track = { from: piece, to: piece, path: [piece.at] };
    this.tracks.push(track);
    return track;
  }

  extend(track, to) {
    const offset = minus(to.at, track.to.at);
    track.path.push(plus(track.path.at(-1), this.wraps ? this.overEdge(offset) : offset));
    track.to = to;
  }

  /** On a torus, an offset of more than half the board is a shorter one over the edge. */
  overEdge(offset) {
    const sides = times([this.layout.width, this.layout.height], this.layout.unit);
    return offset.map((part, axis) => {
      const isFar = Math.abs(part) > sides[axis] / 2;
      return isFar ? part - Math.sign(part) * sides[axis] : part;
    });
  }

  /**
   * When alike pieces in a row each take one step, as `oo_` becomes `_oo`, the states only show the
   * rear one jumping to the front. This splits such a leg into one for each piece, if the
   * operator's conditions name every piece in between.
   */
  asTrain(leg, step) {
    const { layout } = this;
    const offset = minus(leg.to.at, leg.from.at);
    const count = length(offset) / layout.unit;
    if (!step.operator || !offset.includes(0) || count < 2) return [leg];

    const exact = step.operator.conditions.filter((condition) => condition.isExact);
    const named = exact.map((condition) => layout.spec.cells[condition.variable]);
    const train = [leg.from];
    for (let index = 1; index < count; index++) {
      const at = plus(leg.from.at, times(normalised(offset), index * layout.unit));
      const { id } = pieceAt(at, leg.from.kind);
      const next = layout.pieces(step.state).find((piece) => piece.id === id);
      if (!next || !named.includes(next.cells[0])) return [leg];
      train.push(next);
    }
    return train.map((piece, index) => straightTrack(piece, train[index + 1] ?? leg.to));
  }
}

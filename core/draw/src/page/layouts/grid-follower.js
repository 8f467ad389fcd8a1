// Follows each piece of a grid through the steps of one move.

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
    const before = this.layout.pieces(step.before.state);
    const { tracks, gone, come } = matchPieces(before, this.layout.pieces(step.state));
    if (hasTurnedInto(gone, come)) tracks.push(straightTrack(gone.pop(), come.pop()));
    const legs = gone.length > 0 ? tracks : tracks.flatMap((leg) => this.asTrain(leg, step));

    const byEnd = new Map(this.tracks.map((track) => [track.to?.id, track]));
    for (const piece of gone) {
      if (byEnd.has(piece.id)) byEnd.get(piece.id).to = undefined;
    }
    for (const { from, to } of legs) {
      if (this.newIds.has(from.id)) come.push(to);
      else this.extend(byEnd.get(from.id) ?? this.begin(from), to);
    }
    for (const piece of come) this.newIds.add(piece.id);
  }

  begin(piece) {
    const track = { from: piece, to: piece, path: [piece.at] };
    this.tracks.push(track);
    return track;
  }

  /** On a torus, a path goes on over the edge. */
  extend(track, to) {
    const sides = times([this.layout.width, this.layout.height], this.layout.unit);
    const unwrapped = (part, axis) =>
      this.wraps && Math.abs(part) > sides[axis] / 2 ? part - Math.sign(part) * sides[axis] : part;
    track.path.push(plus(track.path.at(-1), minus(to.at, track.to.at).map(unwrapped)));
    track.to = to;
  }

  /**
   * A piece that seems to jump over its like, which the rule names, is the last of a train. Each of
   * them takes one step.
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

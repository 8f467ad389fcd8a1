// The layout of pieces that go from place to place. `spec` is the `Places` of `places.rs`.
//
// Its `manner` is "hops" (mice in a row), "stacks" (discs on pegs), "pours" (water between jugs,
// where the first place is the tap and the last the drain) or "ferry" (a boat between two banks).
//
// Its pieces also have their `name`, their `amount` and the index of their `place`, if they are in
// one. An option also has the places that it goes `from` and `to`, and the pieces that it `takes`.

/** The heights of arcs: for a hop to the next place, a jump over one, and the arrow of a hint. */
const STEP_ARC = 8;
const JUMP_ARC = 60;
const HINT_ARC = 45;

class PlacesLayout {
  constructor(spec) {
    this.spec = spec;
    this.stage = spec.stage;
    this.places = spec.places;
    this.manner = spec.manner.kind;
    this.unit = 40;
  }

  /** The index of the place round a point, if there is one. */
  placeAt(point) {
    const index = this.places.findIndex((place) => contains(place.bounds, point));
    return index < 0 ? undefined : index;
  }

  /** Pieces at one point pile up, with those of later variables below. */
  pieces(state) {
    const pieces = [];
    const heights = new Map();
    for (let variable = state.length - 1; variable >= 0; variable--) {
      for (const { kind, at } of this.spec.tokens[variable][state[variable]]) {
        const level = heights.get(String(at)) ?? 0;
        heights.set(String(at), level + 1);
        const { figure, name, amount } = this.spec.kinds[kind];
        const raised = minus(at, [0, level * (this.spec.manner.rise ?? 0)]);
        pieces.push({ ...pieceAt(raised, kind, figure), name, amount, place: this.placeAt(at) });
      }
    }
    return pieces;
  }

  words(state) {
    const pieces = this.pieces(state).reverse();
    const contents = ({ name }, place) => {
      const names = pieces.filter((piece) => piece.place === place).map((piece) => piece.name);
      return `${name}: ${names.join(", ") || "nothing"}`;
    };
    return this.places.map(contents).join("; ");
  }

  option(state, move) {
    const before = this.pieces(state);
    const after = this.pieces(move.next);
    const { from, to } = this.endsOfMove(before, after);
    const takes = without(before, after).filter((piece) => piece.place === from);
    const tracks = matchPieces(before, after).tracks.map((track) => this.bent(track));
    const option = { move, from, to, takes, tracks };
    return { ...option, name: this.nameOf(option), arrows: this.arrowsOf(option) };
  }

  /** A move goes `from` the place that loses something `to` the one that gains. */
  endsOfMove(before, after) {
    const gains = this.places.map(() => 0);
    const isPlaced = (piece) => piece.place !== undefined;
    for (const piece of before.filter(isPlaced)) gains[piece.place] -= piece.amount;
    for (const piece of after.filter(isPlaced)) gains[piece.place] += piece.amount;
    const losing = gains.findIndex((gain) => gain < 0);
    const gaining = gains.findIndex((gain) => gain > 0);
    // Water that no place loses comes from the tap, and what none gains goes down the drain.
    return { from: losing < 0 ? 0 : losing, to: gaining < 0 ? this.places.length - 1 : gaining };
  }

  /** A straight track, bent to go up and over for stacks, or in an arc for hops. */
  bent(track) {
    const [from, to] = track.path;
    if (this.manner === "stacks") {
      const { aloft } = this.spec.manner;
      return { ...track, path: [from, [from[0], aloft], [to[0], aloft], to] };
    }
    if (this.manner !== "hops") return track;
    const isJump = Math.abs(track.to.place - track.from.place) > 1;
    return { ...track, path: arc(from, to, isJump ? JUMP_ARC : STEP_ARC) };
  }

  nameOf({ from, to, takes }) {
    const source = this.places[from].name;
    const target = this.places[to].name;
    const names = takes.map((piece) => piece.name);
    if (this.manner === "ferry") return `take ${listInWords(names.reverse())} to ${target}`;
    if (this.manner !== "pours") return `move ${names[0]} from ${source} to ${target}`;
    if (from === 0) return `fill ${target}`;
    return to === this.places.length - 1 ? `empty ${source}` : `pour ${source} into ${target}`;
  }

  arrowsOf({ from, to, tracks }) {
    if (this.manner === "stacks") return [tracks[0].path];
    const [source, target] = [from, to].map((place) => centre(this.places[place].bounds));
    if (this.manner !== "ferry") return [arc(source, target, HINT_ARC)];
    // The boat is the one piece that is in no place.
    const passengers = tracks.filter((track) => track.from.place !== undefined);
    const boat = tracks.find((track) => track.from.place === undefined);
    return passengers.map((track) => [track.from.at, boat.from.at]);
  }
}

/** The points of a curve that rises so high between two points. */
function arc(from, to, height) {
  const POINTS = 12;
  return Array.from({ length: POINTS + 1 }, (_, index) => {
    const share = index / POINTS;
    const lift = height * (1 - Math.abs(2 * share - 1) ** 3);
    return plus(from, minus(times(minus(to, from), share), [0, lift]));
  });
}

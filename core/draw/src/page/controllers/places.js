// Taps and drags from one place to another: pegs, tubes, jugs, or the slots of the mice.
//
// Places are known by their indices. An *option* is a legal move: it `takes` some pieces `from` one
// place `to` another.

/** How far a piece rises when its place is chosen. */
const LIFT = 10;
/** The least width of a place that is easy to tap. */
const FINGER_PIXELS = 44;

class PlacesController extends Controller {
  constructor(session) {
    super(session);
    /** The index of the place that a move is to begin at. */
    this.chosen = undefined;
  }

  get advice() {
    const [width] = sizeOf(this.layout.places[0].bounds);
    const isCramped = width < FINGER_PIXELS * this.board.pixel && innerWidth < innerHeight;
    const turn = isCramped ? " Turn the screen for more room." : "";
    if (this.layout.manner === "hops") return `Tap or drag a mouse.${turn}`;
    return `Tap where to take from, and then where to put it. Or drag.${turn}`;
  }

  reset() {
    this.chosen = undefined;
  }

  targets() {
    return this.layout.places.map((place) => place.bounds);
  }

  /** The place in whose column a point lies, however high or low. */
  placeAt([x]) {
    return this.layout.placeAt([x, centre(this.layout.stage.bounds)[1]]);
  }

  optionsFrom(place) {
    return this.session.options.filter((option) => option.from === place);
  }

  piecesIn(place) {
    return this.session.pieces.filter((piece) => piece.place === place);
  }

  /** The most that a move from this place takes. */
  takenFrom(place) {
    return minBy(this.optionsFrom(place), (option) => -option.takes.length)?.takes ?? [];
  }

  /** Marks a place, and those that a move from there can reach. */
  show(place) {
    this.marks.clear();
    this.marks.outline([this.layout.places[place].bounds]);
    for (const { to } of this.optionsFrom(place)) {
      const { bounds } = this.layout.places[to];
      this.marks.dot([centre(bounds)[0], bounds.top + this.layout.unit / 2]);
    }
  }

  putDown() {
    this.chosen = undefined;
    this.board.letGo();
    this.marks.clear();
  }

  /** Says whether a move can begin at a place, and refuses it if not. */
  canBegin(place) {
    if (this.optionsFrom(place).length > 0) return true;
    const pieces = this.piecesIn(place);
    this.session.refuse(
      pieces,
      pieces.length > 0 ? CANNOT_MOVE : "There is nothing to move there.",
    );
    return false;
  }

  tap(point) {
    const place = this.placeAt(point);
    if (this.chosen !== undefined) this.finish(this.chosen, place);
    else if (place !== undefined && this.canBegin(place)) this.begin(place);
  }

  /** Chooses the place to move from. A mouse that has only one move makes it at once. */
  begin(place) {
    const options = this.optionsFrom(place);
    if (this.layout.manner === "hops" && options.length === 1) {
      this.session.play(options[0]);
      return;
    }
    this.chosen = place;
    this.show(place);
    if (this.layout.manner !== "pours") this.board.hold(this.takenFrom(place), [0, -LIFT]);
    this.session.say("Tap where it should go.");
  }

  /** Makes the move between two places, or refuses it. */
  finish(from, to) {
    const option = this.optionsFrom(from).find((each) => each.to === to);
    if (option) {
      this.session.play(option);
      return;
    }
    this.putDown();
    this.session.refuse(this.takenFrom(from), from === to ? "It stays there." : CANNOT_GO_THERE);
  }

  drag(start) {
    const from = this.placeAt(start);
    this.putDown();
    if (from === undefined || !this.canBegin(from)) return undefined;
    const taken = this.takenFrom(from);
    const grabbed = this.piecesIn(from).findLast((piece) => contains(this.board.box(piece), start));
    if (grabbed && !taken.some((piece) => piece.id === grabbed.id)) {
      this.session.refuse([grabbed], "Only what is on top can be moved.");
      return undefined;
    }

    let to = from;
    const move = (point) => {
      to = this.placeAt(point);
      this.show(from);
      if (this.optionsFrom(from).some((option) => option.to === to)) {
        this.marks.landing([this.layout.places[to].bounds]);
      }
      if (this.layout.manner === "pours") this.marks.arrow(arc(start, point, 20));
      else this.board.hold(taken, minus(point, grabbed ? start : taken[0].at));
    };
    const cancel = () => this.putDown();
    return { move, cancel, drop: () => (to === from ? cancel() : this.finish(from, to)) };
  }
}

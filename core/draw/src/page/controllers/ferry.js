// Taps and drags for a river crossing. People are put aboard one by one, which only changes the
// picture. Sending the boat over then plays the legal move (the *option*) that takes those people.
//
// The banks are the places 0 and 1. The boat is the one piece that is in no place.

/** The seats are this far apart, or less where all of them must fit the boat's length. */
const SEAT_PITCH = 36;
const SEATING_LENGTH = 72;
/** In the layout's units: how near to a person a finger must be. */
const PERSON_REACH = 0.55;

const isBoat = (piece) => piece.place === undefined;
/** Equal for groups of people who look alike. */
const kindsOf = (pieces) => String(pieces.map((piece) => piece.kind).sort());

class FerryController extends Controller {
  constructor(session) {
    super(session);
    this.aboard = [];
  }

  get advice() {
    return "Tap people to put them aboard, and then the far bank to cross.";
  }

  get boat() {
    return this.session.pieces.find(isBoat);
  }

  /** The index of the bank at which the boat lies. */
  get bank() {
    const gap = (place) => distance(centre(this.layout.places[place].bounds), this.boat.at);
    return minBy([0, 1], gap);
  }

  get farBank() {
    return this.layout.places[1 - this.bank].bounds;
  }

  reset() {
    this.aboard = [];
  }

  targets() {
    const waiting = this.session.pieces.filter((piece) => piece.place === this.bank);
    return [...waiting.map((piece) => this.board.box(piece)), this.farBank];
  }

  /** Shows those who are aboard in the boat, and all of them moved by `shift`. */
  showAboard(shift = [0, 0]) {
    const boatAt = plus(this.boat.at, shift);
    const lastSeat = this.aboard.length - 1;
    const pitch = Math.min(SEAT_PITCH, SEATING_LENGTH / Math.max(1, lastSeat));
    const seats = this.aboard.map((piece, seat) => {
      const fromMiddle = (seat - lastSeat / 2) * pitch;
      return { piece, at: plus(boatAt, [fromMiddle, 0]) };
    });
    this.board.holdAt([{ piece: this.boat, at: boatAt }, ...seats]);
  }

  /** Of people who look alike, the one whom most moves take goes aboard first. */
  embark(person) {
    const isLike = (piece) => piece.kind === person.kind && piece.place === this.bank;
    const isTakenBy = (piece, option) => option.takes.some((taken) => taken.id === piece.id);
    const takers = (piece) => this.session.options.filter((option) => isTakenBy(piece, option));
    const alike = without(this.session.pieces.filter(isLike), this.aboard);
    this.aboard.push(minBy(alike, (piece) => -takers(piece).length));
    this.redraw();
  }

  disembark(person) {
    const index = this.aboard.findLastIndex((piece) => piece.kind === person.kind);
    this.aboard.splice(index, 1);
    this.redraw();
  }

  redraw() {
    this.marks.clear();
    this.showAboard();
    if (this.aboard.length > 0) this.marks.landing([this.farBank]);
    this.session.say(this.aboard.length > 0 ? "Tap the far bank to cross." : this.advice);
  }

  cross() {
    const option = this.session.options.find(
      ({ takes }) => kindsOf(takes) === kindsOf(this.aboard),
    );
    if (option) {
      this.session.play(option);
      return;
    }
    this.showAboard();
    if (this.aboard.length === 0) this.session.refuse([this.boat], "The boat cannot cross empty.");
    else this.session.refuse([this.boat, ...this.aboard], "That would break a rule.");
  }

  /** The person who is shown at a point, or who has left it to go aboard. */
  personAt(point) {
    const people = this.session.pieces.filter((piece) => !isBoat(piece));
    const gap = (piece) =>
      Math.min(distance(this.board.shownAt(piece), point), distance(piece.at, point));
    const nearest = minBy(people, gap);
    return gap(nearest) < PERSON_REACH * this.layout.unit ? nearest : undefined;
  }

  isAboard(person) {
    return this.aboard.some((piece) => piece.id === person.id);
  }

  tap(point) {
    const person = this.personAt(point);
    if (person && this.isAboard(person)) {
      this.disembark(person);
    } else if (person?.place === this.bank) {
      this.embark(person);
    } else if (person && this.aboard.length === 0) {
      this.session.refuse([person], "The boat is at the other bank.");
    } else if (this.layout.placeAt(point) !== this.bank) {
      this.cross();
    }
  }

  drag(start) {
    const person = this.personAt(start);
    if (person?.place === this.bank && !this.isAboard(person)) return this.dragAboard(person);
    return contains(this.board.box(this.boat), start) ? this.dragBoat(start) : undefined;
  }

  /** Someone who is dropped off their bank goes aboard. */
  dragAboard(person) {
    let at = person.at;
    const move = (point) => {
      at = point;
      this.marks.clear();
      if (this.layout.placeAt(at) !== this.bank) this.marks.landing([this.board.box(this.boat)]);
      this.board.place(person, at);
    };
    const drop = () =>
      this.layout.placeAt(at) === this.bank ? this.redraw() : this.embark(person);
    return { move, drop, cancel: () => this.redraw() };
  }

  /** The boat crosses if it is dropped past the middle of the river. */
  dragBoat(start) {
    const span = 2 * (centre(this.layout.stage.bounds)[0] - this.boat.at[0]);
    let share = 0;
    const move = (point) => {
      share = clamp((point[0] - start[0]) / span, 0, 1);
      this.showAboard([share * span, 0]);
    };
    return {
      move,
      drop: () => (share > 0.5 ? this.cross() : this.showAboard()),
      cancel: () => this.showAboard(),
    };
  }
}

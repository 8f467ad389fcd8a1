// A river crossing. People are put aboard one by one, and then the boat is sent over.

const isBoat = (piece) => piece.place === undefined;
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

  /** Shows those who are aboard in the boat, which has gone so far. */
  seat(shift = [0, 0]) {
    const pitch = Math.min(36, 72 / Math.max(1, this.aboard.length - 1));
    const seatOf = (index) =>
      plus(this.boat.at, [(index - (this.aboard.length - 1) / 2) * pitch, 0]);
    const seats = this.aboard.map((piece, index) => ({ piece, at: plus(seatOf(index), shift) }));
    this.board.holdAt([{ piece: this.boat, at: plus(this.boat.at, shift) }, ...seats]);
  }

  /** Of people who look alike, the one whom most moves take goes aboard first. */
  embark(person) {
    const isLike = (piece) => piece.kind === person.kind && piece.place === this.bank;
    const isTakenBy = (piece, option) => option.takes.some((own) => own.id === piece.id);
    const takers = (piece) => this.session.options.filter((option) => isTakenBy(piece, option));
    const alike = without(this.session.pieces.filter(isLike), this.aboard);
    this.aboard.push(minBy(alike, (piece) => -takers(piece).length));
    this.changed();
  }

  disembark(person) {
    const index = this.aboard.findLastIndex((piece) => piece.kind === person.kind);
    this.aboard.splice(index, 1);
    this.changed();
  }

  changed() {
    this.marks.clear();
    this.seat();
    if (this.aboard.length > 0) this.marks.landing([this.farBank]);
    this.session.say(this.aboard.length > 0 ? "Tap the far bank to cross." : this.advice);
  }

  cross() {
    const option = this.session.options.find((own) => kindsOf(own.takes) === kindsOf(this.aboard));
    if (option) {
      this.session.play(option);
      return;
    }
    this.seat();
    if (this.aboard.length === 0) this.session.refuse([this.boat], "The boat cannot cross empty.");
    else this.session.refuse([this.boat, ...this.aboard], "That would break a rule.");
  }

  /** The person who is shown at a point, or who has left it to go aboard. */
  personAt(point) {
    const people = this.session.pieces.filter((piece) => !isBoat(piece));
    const gap = (piece) =>
      Math.min(distance(this.board.shownAt(piece), point), distance(piece.at, point));
    const nearest = minBy(people, gap);
    return gap(nearest) < 0.55 * this.layout.unit ? nearest : undefined;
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
      this.layout.placeAt(at) === this.bank ? this.changed() : this.embark(person);
    return { move, drop, cancel: () => this.changed() };
  }

  dragBoat(start) {
    const span = 2 * (centre(this.layout.stage.bounds)[0] - this.boat.at[0]);
    let share = 0;
    const move = (point) => {
      share = clamp((point[0] - start[0]) / span, 0, 1);
      this.seat([share * span, 0]);
    };
    return {
      move,
      drop: () => (share > 0.5 ? this.cross() : this.seat()),
      cancel: () => this.seat(),
    };
  }
}

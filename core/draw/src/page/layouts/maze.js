// The layout of a maze. Of one that is too large for the screen, it shows the part round the
// walker.
//
// An option also has its `direction`.

/** A maze is shown whole if a cell then has so many pixels. */
const LEAST_CELL_PIXELS = 7;
const ZOOMED_CELL_PIXELS = 18;
const COST_SHADES = 5;
/** In cells: the room round the part that is shown. */
const MAZE_MARGIN = 0.2;
const WALKER = '<circle class="aura" r="17"/><circle class="walker" r="17"/>';

const mazePath = (name, outline, more = "") =>
  `<path class="maze-${name}" d="${outline}" ${more}/>`;

class MazeLayout {
  constructor(_, rules) {
    this.rules = rules;
    this.unit = 40;
    /** The cells that are in view, as a box. */
    this.view = undefined;
    this.stage = undefined;
    const prices = (rules.costs ?? []).filter((cost) => cost !== null);
    this.cheapest = prices.reduce((one, other) => Math.min(one, other), Infinity);
    this.dearest = prices.reduce((one, other) => Math.max(one, other), 0);
  }

  /** The [column, row] of a cell. */
  square(cell) {
    return [cell % this.rules.width, Math.floor(cell / this.rules.width)];
  }

  point([cell]) {
    return times(plus(this.square(cell), [0.5, 0.5]), this.unit);
  }

  pieces(state) {
    return [pieceAt(this.point(state), 0, WALKER)];
  }

  trail(states) {
    return states.map((state) => this.point(state));
  }

  words([cell]) {
    const [column, row] = this.square(cell);
    return `You are at row ${row + 1}, column ${column + 1}`;
  }

  option(state, move) {
    const track = straightTrack(this.pieces(state)[0], this.pieces(move.next)[0]);
    const name = `go ${directionInWords(move.direction)}`;
    return { move, name, direction: move.direction, tracks: [track], arrows: [track.path] };
  }

  /** Makes a new stage if the walker nears the edge of this one. `room` is in pixels. */
  keepInView([cell], room) {
    const view = this.viewAround(cell, room);
    if (this.isNearCurrentView(view)) return;
    this.view = view;
    const corner = minus([view.left, view.top], [MAZE_MARGIN, MAZE_MARGIN]);
    const size = plus(sizeOf(view), [2 * MAZE_MARGIN, 2 * MAZE_MARGIN]);
    const bounds = boxAt(times(corner, this.unit), ...times(size, this.unit));
    const markup = `<g transform="scale(${this.unit})">${this.ground()}${this.goals()}</g>`;
    this.stage = { markup, bounds };
  }

  /** The whole maze if that fits the room, or else as many cells as fit round this one. */
  viewAround(cell, room) {
    const whole = [this.rules.width, this.rules.height];
    const fits = whole.every((cells, axis) => cells * LEAST_CELL_PIXELS <= room[axis]);
    if (fits) return boxAt([0, 0], ...whole);

    const size = whole.map((cells, axis) =>
      clamp(Math.floor(room[axis] / ZOOMED_CELL_PIXELS), 1, cells),
    );
    const corner = this.square(cell).map((middle, axis) =>
      clamp(middle - Math.floor(size[axis] / 2), 0, whole[axis] - size[axis]),
    );
    return boxAt(corner, ...size);
  }

  /** Whether a view has the size of the current one, and is less than a quarter of that away. */
  isNearCurrentView(view) {
    const size = sizeOf(view);
    if (!this.view || !areSame(sizeOf(this.view), size)) return false;
    const drift = minus(centre(view), centre(this.view));
    return drift.every((cells, axis) => Math.abs(cells) < size[axis] / 4);
  }

  /**
   * The floor and walls that are in view, with a cell as the unit. All cells of one look are one
   * SVG path.
   */
  ground() {
    const { rules, view } = this;
    const paths = { floor: "", water: "", wall: "", "thin-wall": "" };
    const shades = Array(COST_SHADES + 1).fill("");
    for (let row = view.top; row < view.bottom; row++) {
      for (let column = view.left; column < view.right; column++) {
        const cell = row * rules.width + column;
        const square = `M${column} ${row}h1v1h-1z`;
        if (!rules.has(cell, CELL.floor)) {
          paths.wall += square;
          continue;
        }
        paths[rules.has(cell, CELL.water) ? "water" : "floor"] += square;
        if (rules.hasThinWalls) paths["thin-wall"] += this.thinWalls(cell);
        if (this.dearest > this.cheapest) shades[this.shadeOf(cell)] += square;
      }
    }
    const plain = Object.entries(paths).map(([name, outline]) => mazePath(name, outline));
    const shaded = shades.map((outline, shade) =>
      mazePath("cost", outline, `opacity="${shade / COST_SHADES}"`),
    );
    return plain.join("") + shaded.join("");
  }

  shadeOf(cell) {
    const share = (this.rules.costs[cell] - this.cheapest) / (this.dearest - this.cheapest);
    return Math.ceil(share * COST_SHADES);
  }

  thinWalls(cell) {
    const [x, y] = this.square(cell);
    const sides = [
      [CELL.north, `M${x} ${y}h1`],
      [CELL.south, `M${x} ${y + 1}h1`],
      [CELL.west, `M${x} ${y}v1`],
      [CELL.east, `M${x + 1} ${y}v1`],
    ];
    return sides.map(([bit, line]) => (this.rules.has(cell, bit) ? "" : line)).join("");
  }

  /** If none is in view, a ring at the edge shows where the nearest lies. */
  goals() {
    const { view } = this;
    const squares = [...this.rules.goals].map((cell) => this.square(cell));
    const seen = squares.filter((square) => contains(view, square));
    const mark = ([x, y]) =>
      `<rect class="maze-goal" x="${x + 0.1}" y="${y + 0.1}" width=".8" height=".8" rx=".15"/>`;
    if (seen.length > 0 || squares.length === 0) return seen.map(mark).join("");

    const [column, row] = minBy(squares, (square) => distance(square, centre(view)));
    const x = clamp(column, view.left, view.right - 1) + 0.5;
    const y = clamp(row, view.top, view.bottom - 1) + 0.5;
    return `<circle class="maze-bearing" cx="${x}" cy="${y}" r=".5"/>`;
  }
}

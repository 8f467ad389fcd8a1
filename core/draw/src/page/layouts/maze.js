// The layout of a maze. Of one that is too large for the screen, it shows the part round the walker.
//
// An option also has its `way`.

/** A maze is shown whole if a cell then has so many pixels. */
const LEAST_CELL_PIXELS = 7;
const ZOOMED_CELL_PIXELS = 18;
const COST_SHADES = 5;
const WALKER = '<circle class="aura" r="17"/><circle class="walker" r="17"/>';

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
    const whole = [this.rules.width, this.rules.height];
    const fits = whole.every((cells, axis) => cells * LEAST_CELL_PIXELS <= room[axis]);
    const zoomed = (cells, axis) => clamp(Math.floor(room[axis] / ZOOMED_CELL_PIXELS), 1, cells);
    const size = fits ? whole : whole.map(zoomed);
    const here = this.square(cell);
    const centred = (own, axis) => clamp(own - (size[axis] >> 1), 0, whole[axis] - size[axis]);
    const wanted = boxAt(here.map(centred), ...size);

    if (this.view && areSame(sizeOf(this.view), size)) {
      const drift = minus(centre(wanted), centre(this.view));
      if (drift.every((cells, axis) => Math.abs(cells) < size[axis] / 4)) return;
    }
    this.view = wanted;
    const corner = times([wanted.left - 0.2, wanted.top - 0.2], this.unit);
    const bounds = boxAt(corner, ...times(plus(size, [0.4, 0.4]), this.unit));
    const markup = `<g transform="scale(${this.unit})">${this.ground()}${this.goals()}</g>`;
    this.stage = { markup, bounds };
  }

  /** The floor and walls that are in view, with a cell as the unit. */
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
    const path = (name, outline, more = "") =>
      `<path class="maze-${name}" d="${outline}" ${more}/>`;
    const shaded = shades.map((own, shade) =>
      path("cost", own, `opacity="${shade / COST_SHADES}"`),
    );
    return (
      Object.entries(paths)
        .map(([name, own]) => path(name, own))
        .join("") + shaded.join("")
    );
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

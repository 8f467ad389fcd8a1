// The rules of a maze. A state is a list of one cell.

/** The bits of a cell. A direction's bit is set where one can walk that way. */
const CELL = { north: 1, west: 2, south: 4, east: 8, floor: 16, water: 32 };

/** In the solver's order, each with the bits that it needs. */
const COMPASS = [
  { direction: [0, -1], bits: CELL.north },
  { direction: [-1, 0], bits: CELL.west },
  { direction: [0, 1], bits: CELL.south },
  { direction: [1, 0], bits: CELL.east },
  { direction: [-1, -1], bits: CELL.north | CELL.west },
  { direction: [-1, 1], bits: CELL.south | CELL.west },
  { direction: [1, 1], bits: CELL.south | CELL.east },
  { direction: [1, -1], bits: CELL.north | CELL.east },
];

class MazeRules {
  constructor(spec) {
    this.width = spec.width;
    this.height = spec.cells.length / spec.width;
    this.cells = Uint8Array.from(spec.cells);
    this.costs = spec.costs;
    this.goals = new Set(spec.goals);
    this.hasThinWalls = spec.hasThinWalls;
    this.compass = spec.hasDiagonals ? COMPASS : COMPASS.slice(0, 4);
    this.hasCosts = spec.hasDiagonals || spec.costs !== null;
  }

  key([cell]) {
    return cell;
  }

  isGoal([cell]) {
    return this.goals.has(cell);
  }

  has(cell, bits) {
    return (this.cells[cell] & bits) === bits;
  }

  /** A move also has its `direction`. */
  moves([cell]) {
    const moves = [];
    for (const { direction, bits } of this.compass) {
      if (!this.has(cell, bits) || this.cutsCorner(cell, direction, bits)) continue;
      const target = cell + direction[0] + direction[1] * this.width;
      const cost = length(direction) * (this.costs?.[target] ?? 1);
      moves.push({ cost, next: [target], key: target, direction });
    }
    return moves;
  }

  /** A diagonal needs both ways round to be open. From water, it only needs floor to land on. */
  cutsCorner(cell, [across, down], bits) {
    if (across === 0 || down === 0) return false;
    const upOrDown = cell + down * this.width;
    if (this.has(cell, CELL.water)) return !this.has(upOrDown + across, CELL.floor);
    const horizontal = bits & (CELL.west | CELL.east);
    const vertical = bits & (CELL.north | CELL.south);
    return !this.has(upOrDown, horizontal) || !this.has(cell + across, vertical);
  }
}

// The layout of a board of squares, whose variables are its cells. `spec` is the `Grid` of
// `grid.rs`. Cells are numbered in reading order.
//
// Its pieces also have their `shape`, and the `cells` that they cover.

class GridLayout {
  constructor(spec, rules) {
    this.spec = spec;
    this.stage = spec.stage;
    this.unit = spec.cellSize;
    this.width = spec.width;
    this.height = spec.fixedValues.length / spec.width;
    /** For each value, the shapes whose first cell has it. */
    this.shapesByValue = spec.symbols.map(() => []);
    for (const [kind, shape] of spec.shapes.entries()) {
      this.shapesByValue[shape.cells[0].value].push({ ...shape, kind });
    }
    this.hasRigidPieces = rules.actions.some(({ stages }) => stages[0]?.ways?.[0] instanceof Shift);
    this.knownPieces = new WeakMap();
  }

  /** The value of every cell. */
  values(state) {
    const values = this.spec.fixedValues.slice();
    this.spec.cells.forEach((cell, variable) => (values[cell] = state[variable]));
    return values;
  }

  words(state) {
    const symbols = this.values(state).map((value) => this.spec.symbols[value]);
    const row = (_, index) => symbols.slice(index * this.width, (index + 1) * this.width).join("");
    return Array.from({ length: this.height }, row).join("/");
  }

  position(cell) {
    return { row: Math.floor(cell / this.width), column: cell % this.width };
  }

  box(cell) {
    const { row, column } = this.position(cell);
    return boxAt(times([column, row], this.unit), this.unit, this.unit);
  }

  /** The cell under a point, if that is on the board. */
  cellAt(point) {
    const [column, row] = times(point, 1 / this.unit).map(Math.floor);
    const isInside = row >= 0 && row < this.height && column >= 0 && column < this.width;
    return isInside ? row * this.width + column : undefined;
  }

  /** The squares that a piece covers, or would cover `at` another point. */
  boxes(piece, at = piece.at) {
    return piece.cells.map((cell) => shifted(this.box(cell), minus(at, piece.at)));
  }

  pieces(state) {
    if (!this.knownPieces.has(state)) this.knownPieces.set(state, this.findPieces(state));
    return this.knownPieces.get(state);
  }

  /**
   * In reading order, each cell that no piece covers yet begins the first shape that fits there.
   */
  findPieces(state) {
    const values = this.values(state);
    const pieces = [];
    for (let first = 0; first < values.length; first++) {
      for (const shape of this.shapesByValue[values[first]] ?? []) {
        const piece = this.fit(shape, first, values);
        if (!piece) continue;
        pieces.push(piece);
        for (const cell of piece.cells) values[cell] = undefined;
        break;
      }
    }
    return pieces;
  }

  /** The piece that has its first cell here, if the board holds this shape there. */
  fit(shape, first, values) {
    const { row: top, column: firstColumn } = this.position(first);
    const left = firstColumn - shape.cells[0].column;
    const cells = [];
    for (const { row, column, value } of shape.cells) {
      const cell = (top + row) * this.width + left + column;
      if (left < 0 || left + column >= this.width || values[cell] !== value) return undefined;
      cells.push(cell);
    }
    const piece = pieceAt(times([left, top], this.unit), shape.kind, shape.figure);
    return { ...piece, shape, cells, stays: shape.stays };
  }

  /** Whether the board is full but for one cell, as with sliding tiles. */
  hasOneGap(state) {
    return this.values(state).filter((value) => this.spec.symbols[value] === "_").length === 1;
  }

  option(state, move) {
    return gridOption(this, state, move);
  }
}

// The layout of a graph, whose nodes the solver has drawn. `spec` is the sheet of `sprites.rs`.
//
// A node's *frame* is a list of sprites, and a *sprite* is the index of a figure with its point.
// The first sprite is the backdrop, and has its size in place of a point.

class FramesLayout {
  constructor(spec, rules) {
    this.spec = spec;
    this.nodes = rules.nodes;
    this.unit = 40;
    this.stage = undefined;
  }

  /** States may differ in size. */
  keepInView([node]) {
    const [figure, size] = this.spec.sprites[this.nodes[node].frame[0]];
    this.stage = { markup: this.spec.figures[figure], bounds: boxAt([0, 0], ...size) };
  }

  pieces([node]) {
    const sprites = this.nodes[node].frame.slice(1).map((number) => this.spec.sprites[number]);
    return sprites.map(([figure, at]) => pieceAt(at, figure, this.spec.figures[figure]));
  }

  words([node]) {
    return this.nodes[node].text;
  }

  option(state, move) {
    const { tracks } = matchPieces(this.pieces(state), this.pieces(move.next));
    return { move, name: move.name, tracks, arrows: [], isVerbatim: true };
  }
}

// The picture: a stage (the backdrop), and pieces that slide, follow the finger and shake.
//
// A *sprite* is a `piece` on show, with its SVG `element` and the point that it is shown `at`. That
// is not the piece's own point while it is *held*, as in a drag. A *track* takes a piece `from` one
// place `to` another along a `path`, or to nothing if it vanishes there.

const IS_MOTION_REDUCED = matchMedia("(prefers-reduced-motion)").matches;
/** The most pixels for one unit of the picture. */
const MAX_ZOOM = 3.2;
const FADE_MILLISECONDS = 140;

const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

/** A longer way takes longer, but less than in proportion, and never much over half a second. */
const glideMilliseconds = (cells) => Math.min(520, 70 + 60 * cells ** 0.8);

class Board {
  constructor() {
    this.svg = byId("board");
    this.layer = byId("pieces");
    /** By the id of each one's piece. */
    this.sprites = new Map();
    /** The box of each figure that has been measured. */
    this.boxes = new Map();
    /** While a finger is down, the view stands still and held pieces do not lag. */
    this.isDragging = false;
  }

  open(layout) {
    this.layout = layout;
    this.sprites = new Map();
    this.layer.replaceChildren();
  }

  /** Brings the stage up to date with the state and with the room that there is. */
  updateStage() {
    const { layout, svg } = this;
    const { clientWidth, clientHeight } = byId("table");
    if (!this.isDragging) layout.keepInView?.(this.state, [clientWidth, clientHeight]);
    if (layout.stage === this.stage) return;
    this.stage = layout.stage;
    const { markup, bounds } = this.stage;
    byId("stage").innerHTML = markup;
    svg.setAttribute("viewBox", [bounds.left, bounds.top, ...sizeOf(bounds)].join(" "));
    const [width, height] = times(sizeOf(bounds), MAX_ZOOM);
    Object.assign(svg.style, { maxWidth: `${width}px`, maxHeight: `${height}px` });
  }

  /** Shows a state. Pieces get there by these tracks, or else by the nearest way. */
  show(state, tracks = undefined) {
    this.state = state;
    this.updateStage();
    this.svg.setAttribute("aria-label", this.layout.words(state));

    const pieces = this.layout.pieces(state);
    const shownPieces = [...this.sprites.values()].map((sprite) => sprite.piece);
    this.updateSprites(pieces, tracks ?? matchPieces(shownPieces, pieces).tracks);
    this.stack(pieces);
  }

  /** Each piece takes an old sprite if it can, or else a new one. Those left over fade out. */
  updateSprites(pieces, tracks) {
    const unclaimed = this.sprites;
    const isFirstPicture = unclaimed.size === 0;
    this.sprites = new Map();
    for (const track of tracks) this.travel(track, unclaimed);
    for (const piece of pieces) {
      if (this.sprites.has(piece.id)) continue;
      const sprite = unclaimed.get(piece.id) ?? this.newSprite(piece, isFirstPicture);
      unclaimed.delete(piece.id);
      this.sprites.set(piece.id, sprite);
      this.glide(sprite, [piece.at]);
    }
    for (const { element } of unclaimed.values()) this.fadeOut(element, 0);
  }

  newSprite(piece, isFirstPicture) {
    // The inner group shakes, and the outer one slides. The solver escaped all text in the figure.
    const element = svgElement("g");
    element.innerHTML = `<g>${piece.figure}</g>`;
    element.style.transform = translation(piece.at);
    if (!isFirstPicture && !IS_MOTION_REDUCED)
      element.animate({ opacity: [0, 1] }, FADE_MILLISECONDS);
    return { piece, element, at: piece.at };
  }

  /** Takes a sprite out of the `unclaimed`, and sends it along a track. */
  travel({ from, to, path }, unclaimed) {
    const sprite = unclaimed.get(from?.id);
    if (!sprite || (to && to.kind !== from.kind)) return;
    unclaimed.delete(from.id);
    // A piece that was held goes on from where it is.
    const ahead = areSame(sprite.at, from.at) ? 1 : nearestOnPath(path, sprite.at).after;
    const duration = this.glide(sprite, path.slice(ahead));
    if (!to) {
      this.fadeOut(sprite.element, duration);
      return;
    }
    // On a torus a path may end beyond the edge, so the sprite is put in its place.
    Object.assign(sprite, { piece: to, at: to.at });
    sprite.element.style.transform = translation(to.at);
    this.sprites.set(to.id, sprite);
  }

  /** Moves a sprite through these points, and gives the milliseconds that takes. */
  glide(sprite, points, isAtOnce = IS_MOTION_REDUCED) {
    const path = [sprite.at, ...points];
    const lengths = cumulativeLengths(path);
    if (lengths.at(-1) === 0) return 0;
    sprite.at = path.at(-1);
    sprite.element.style.transform = translation(sprite.at);
    sprite.motion?.cancel();
    if (isAtOnce) return 0;

    const duration = glideMilliseconds(lengths.at(-1) / this.layout.unit);
    const keyframe = (point, index) => ({
      transform: translation(point),
      offset: lengths[index] / lengths.at(-1),
    });
    sprite.motion = sprite.element.animate(path.map(keyframe), { duration, easing: "ease-out" });
    return duration;
  }

  fadeOut(element, delay) {
    if (IS_MOTION_REDUCED) {
      element.remove();
      return;
    }
    const fade = element.animate({ opacity: [1, 0] }, { duration: FADE_MILLISECONDS, delay });
    fade.onfinish = () => element.remove();
  }

  /** Puts the elements in the order of these pieces. Those that fade out come to lie on top. */
  stack(pieces) {
    let next = this.layer.firstChild;
    for (const piece of pieces) {
      const { element } = this.sprites.get(piece.id);
      if (element === next) next = next.nextSibling;
      else this.layer.insertBefore(element, next);
    }
  }

  /** Shows a piece away from its place, over the others. */
  place(piece, at) {
    const sprite = this.sprites.get(piece.id);
    if (areSame(sprite.at, piece.at)) this.layer.append(sprite.element);
    this.glide(sprite, [at], IS_MOTION_REDUCED || this.isDragging);
  }

  /** Shows each `piece` `at` a point, and all others in their places. */
  holdAt(holds) {
    const ids = new Set(holds.map((hold) => hold.piece.id));
    for (const [id, sprite] of this.sprites) {
      if (!ids.has(id)) this.glide(sprite, [sprite.piece.at]);
    }
    for (const { piece, at } of holds) {
      this.place(piece, at);
      if (holds.length > 1) this.layer.append(this.sprites.get(piece.id).element);
    }
  }

  hold(pieces, shift) {
    this.holdAt(pieces.map((piece) => ({ piece, at: plus(piece.at, shift) })));
  }

  letGo() {
    this.holdAt([]);
  }

  shownAt(piece) {
    return this.sprites.get(piece.id).at;
  }

  /** The box that a piece covers in its place. */
  box(piece) {
    if (!this.boxes.has(piece.figure)) {
      const { x, y, width, height } = this.sprites.get(piece.id).element.getBBox();
      this.boxes.set(piece.figure, boxAt([x, y], width, height));
    }
    return shifted(this.boxes.get(piece.figure), piece.at);
  }

  /** For a player who wants no motion, they blink. */
  shake(pieces) {
    const sways = [0, -4, 4, -3, 2, 0].map((x) => translation([x, 0]));
    const keyframes = IS_MOTION_REDUCED ? { opacity: [1, 0.4, 1] } : { transform: sways };
    for (const piece of pieces) {
      this.sprites.get(piece.id).element.firstChild.animate(keyframes, 300);
    }
  }

  /** A wave of hops runs across the board. */
  cheer() {
    if (IS_MOTION_REDUCED) return;
    const [width] = sizeOf(this.stage.bounds);
    const hop = { transform: [0, -9, 0, -3, 0].map((y) => translation([0, y])) };
    for (const { element, at } of this.sprites.values()) {
      const delay = 250 + (350 * (at[0] - this.stage.bounds.left)) / width;
      element.firstChild.animate(hop, { duration: 520, delay });
    }
  }

  /** The size of a pixel, in the picture's own units. */
  get pixel() {
    return 1 / this.svg.getScreenCTM().a;
  }

  /** Where a pointer is, in the picture's own units. */
  point(event) {
    const toPicture = this.svg.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
    return [x, y];
  }
}

// Tells taps from drags, and passes them on to the controller.

/** A pointer that moves fewer pixels than this has tapped. */
const LEAST_DRAG = 9;

const pixelOf = (event) => [event.clientX, event.clientY];

class Pointer {
  constructor(app) {
    this.app = app;
    this.board = app.board;
    /** Where the pointer went down, until it comes up. */
    this.press = undefined;
    const table = byId("table");
    table.onpointerdown = (event) => this.down(event);
    table.onpointermove = (event) => this.move(event);
    table.onpointerup = (event) => this.up(event);
    table.onpointercancel = () => this.cancel();
  }

  down(event) {
    if (event.button !== 0 || !event.isPrimary || !this.app.controller) return;
    this.cancel();
    this.press = { id: event.pointerId, pixel: pixelOf(event), point: this.board.point(event) };
    byId("table").setPointerCapture(event.pointerId);
  }

  move(event) {
    const { press, board } = this;
    if (press?.id !== event.pointerId) return;
    if (!board.isDragging) {
      if (distance(pixelOf(event), press.pixel) < LEAST_DRAG) return;
      board.isDragging = true;
      press.drag = this.app.controller?.drag(press.point);
    }
    press.drag?.move(board.point(event));
  }

  up(event) {
    const { press } = this;
    if (press?.id !== event.pointerId) return;
    this.move(event);
    const hasDragged = this.board.isDragging;
    this.end();
    if (hasDragged) press.drag?.drop();
    else this.app.controller?.tap(press.point);
  }

  /** Ends a gesture without its last move. */
  cancel() {
    const { press } = this;
    if (!press) return;
    this.end();
    press.drag?.cancel();
  }

  end() {
    this.press = undefined;
    this.board.isDragging = false;
    this.board.updateStage();
  }
}

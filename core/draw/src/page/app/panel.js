// The words and buttons round the board.

class Panel {
  constructor() {
    /** Whether the player wants a button for each move. */
    this.listsMoves = false;
  }

  score(words) {
    byId("score").textContent = words;
  }

  /**
   * `tone` styles the words. An `offer` is a button beside them, with a `label` and an `action`.
   */
  say(words, tone = "", offer = undefined) {
    Object.assign(byId("message"), { textContent: words, className: tone });
    const button = byId("offer");
    if (!offer && button === document.activeElement) byId("table").focus({ preventScroll: true });
    Object.assign(button, { hidden: !offer, textContent: offer?.label, onclick: offer?.action });
  }

  /** Shows a button for each of the options, or for none. */
  list(options, play) {
    const list = byId("moves");
    const hadFocus = list.contains(document.activeElement);
    const button = (option) =>
      htmlElement("button", { textContent: titleOf(option), onclick: () => play(option) });
    list.replaceChildren(...(options ?? []).map(button));
    list.hidden = !options;
    byId("show-moves").setAttribute("aria-expanded", this.listsMoves);
    if (hadFocus) (list.firstChild ?? byId("table")).focus({ preventScroll: true });
  }
}

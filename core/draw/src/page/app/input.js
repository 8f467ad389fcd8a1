// Passes the keys and the buttons on to the app.

const ARROWS = {
  ArrowRight: DIRECTIONS[0],
  ArrowDown: DIRECTIONS[1],
  ArrowLeft: DIRECTIONS[2],
  ArrowUp: DIRECTIONS[3],
};
/** The buttons that keys press, in each mode. */
const SHORTCUTS = {
  play: {
    u: "undo",
    z: "undo",
    backspace: "undo",
    r: "restart",
    h: "hint",
    s: "watch",
    m: "show-moves",
  },
  watch: { arrowleft: "back", arrowright: "forward", s: "resume", escape: "resume" },
};

/** Says whether the key meant anything. */
function handleKey(app, { key, target }) {
  const shortcut = SHORTCUTS[app.mode][key.toLowerCase()];
  // The slider has its own use for arrows, and a button for Space and Enter.
  if (target.matches("input") && key in ARROWS) return false;
  if (target.matches("button") && [" ", "Enter"].includes(key)) return false;

  if (shortcut) byId(shortcut).click();
  else if (key === "Enter" && !byId("offer").hidden) byId("offer").click();
  else if (app.mode !== "play") return false;
  else if (key in ARROWS) app.controller?.arrow(ARROWS[key]);
  else if (key === " " || key === "Enter") app.controller?.select();
  else if (key === "Escape") app.session.letGo();
  else return false;
  return true;
}

function listenToKeys(app, pointer) {
  document.onkeydown = (event) => {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (hasModifier || document.querySelector("dialog[open]")) return;
    pointer.cancel();
    if (!handleKey(app, event)) return;
    event.preventDefault();
    // Space is then the board's again, and does not press the last button once more.
    if (event.key in ARROWS && app.mode === "play") byId("table").focus({ preventScroll: true });
  };
}

function listenToButtons(app) {
  const buttons = {
    undo: () => app.session.undo(),
    restart: () => app.session.rewind(0),
    hint: () => app.session.coach.hint(),
    watch: () => app.watch(),
    "show-moves": () => app.toggleMoves(),
    back: () => app.viewer.goTo(app.viewer.step - 1),
    forward: () => app.viewer.goTo(app.viewer.step + 1),
    resume: () => app.play(),
    "open-levels": () => showLevels(app),
    "open-help": () => showHelp(app),
    goal: () => showHelp(app),
  };
  for (const [id, action] of Object.entries(buttons)) {
    byId(id).onclick = () => {
      if (isEnabled(id)) action();
    };
  }
  byId("step").oninput = () => app.viewer.goTo(byId("step").valueAsNumber);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector("header button").onclick = () => dialog.close();
    dialog.onclose = () => byId("table").focus({ preventScroll: true });
  }
}

function listen(app) {
  const pointer = new Pointer(app);
  listenToKeys(app, pointer);
  listenToButtons(app);
  // A second finger may press a button while the first drags.
  byId("app").addEventListener("click", () => pointer.cancel(), { capture: true });
  new ResizeObserver(() => app.board.updateStage()).observe(byId("table"));
}

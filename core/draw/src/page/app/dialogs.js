// The overview of the levels, and the help.

/** "new", "begun", "solved" or "perfect". */
function standingOf({ best }, { record, choices }) {
  if (record === undefined) return choices.length > 0 ? "begun" : "new";
  return best !== null && isAsGood(record, best) ? "perfect" : "solved";
}

function levelButton(app, index) {
  const level = app.data.levels[index];
  const standing = standingOf(level, app.progress.of(index));
  const button = htmlElement("button", { className: standing });
  button.append(htmlElement("b", { textContent: index + 1 }));
  if (level.best !== null) {
    const { hasCosts } = app.game.rules;
    const size = hasCosts ? `cost ${formatNumber(level.best)}` : counted(level.best, "move");
    button.append(htmlElement("small", { textContent: size }));
  }
  button.setAttribute("aria-label", `Level ${index + 1}, ${standing}`);
  button.setAttribute("aria-current", index === app.progress.current);
  button.onclick = () => {
    byId("levels").close();
    app.open(index);
  };
  return button;
}

function showLevels(app) {
  const indices = [...app.data.levels.keys()];
  const solved = indices.filter((index) => app.progress.isSolved(index));
  const tally = `${solved.length} of ${indices.length} solved.`;
  byId("tally").textContent = `${tally} A star marks a best possible solution.`;
  byId("level-list").replaceChildren(...indices.map((index) => levelButton(app, index)));
  byId("levels").showModal();
  byId("level-list").children[app.progress.current].focus();
}

function showHelp(app) {
  const { goal, explanations } = app.game.spec;
  // The solver wrote the pictures, and escaped all text in them.
  const figure = ({ picture, caption }) => {
    const element = htmlElement("figure", { innerHTML: picture ?? "" });
    element.append(htmlElement("figcaption", { textContent: caption }));
    return element;
  };
  byId("help-about").textContent = byId("about").textContent;
  byId("help-gestures").textContent = app.session?.controller.advice ?? "";
  byId("help-rules").replaceChildren(...explanations.map(figure));
  byId("help-picture").innerHTML = goal ?? "";
  byId("help").showModal();
}

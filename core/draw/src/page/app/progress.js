// What the player has done. It outlives the page where the browser allows storage.

/** FNV-1a, so that each set of levels has its own place in the storage. */
function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(16);
}

class Progress {
  constructor(dataText) {
    this.name = `mice-solver ${fingerprint(dataText)} ${dataText.length}`;
    /** The index of the level that is open. */
    this.current = 0;
    /**
     * By level: the `choices` of its attempt, and the `record` cost at which it has been solved.
     */
    this.levels = {};
    try {
      const { current, levels } = JSON.parse(localStorage.getItem(this.name));
      Object.assign(this, { current, levels });
    } catch {
      // Nothing is stored, or storage is not allowed.
    }
  }

  of(index) {
    return this.levels[index] ?? { choices: [] };
  }

  isSolved(index) {
    return this.of(index).record !== undefined;
  }

  /** Keeps the attempt at the level that is open. */
  note(attempt) {
    let { record } = this.of(this.current);
    if (attempt.isWon) record = Math.min(record ?? Infinity, attempt.cost);
    this.levels[this.current] = { choices: attempt.choices, record };
    try {
      localStorage.setItem(
        this.name,
        JSON.stringify({ current: this.current, levels: this.levels }),
      );
    } catch {
      // Then it lasts only as long as the page.
    }
  }
}

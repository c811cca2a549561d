// The panel about the chosen cell: its fate, its inbox, and the messages that the cell waits for.
/* global setText */
/* exported Inspector */

class Inspector {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.recording = replay.recording;
    /** The cached result of `committedAnswer`, which is too slow to call for every frame. */
    this.found = { key: "", answer: /** @type {Message | undefined} */ (undefined) };
  }

  /** @param {number | null} cell @param {boolean} isReadable False while the replay is too fast to read. */
  render(cell, isReadable) {
    const isTraced = cell !== null && this.recording.isTraced(cell) && this.recording.steps.length > 0;
    const hasFailed = cell !== null && this.replay.failedCells().includes(cell);
    setText("verdict", (hasFailed ? "It failed here. " : "") + this.describeFate(cell));
    setText("inbox", isTraced ? this.describeInbox(cell, isReadable) : "");
    setText("waiting", isTraced && isReadable ? this.describeWait(cell) : "");
  }

  /** Describes the cell's fate in the cell's current generation. @param {number | null} cell @returns {string} */
  describeFate(cell) {
    const { recording, replay } = this;
    if (cell === null) return "Click a cell to see its messages, and why it lived or died.";
    if (!recording.isTraced(cell)) return "This cell was not traced, so its inbox and its fate are unknown.";
    if (recording.steps.length === 0) return "";
    const generation = replay.generationOf(cell);
    /** @type {(past: string, future: string, fate: string, hasHappened: boolean) => string} */
    const tell = (past, future, fate, hasHappened) =>
      `In generation ${generation} it ${hasHappened ? `${past} ${fate}` : `${future} ${fate.replace("(was ", "(still ")}`}.`;

    const verdict = recording.verdicts.get(`${cell} ${generation}`);
    if (verdict) return tell("ended", "will end", verdict, replay.cells[cell].board >= generation);
    const key = `${cell} ${generation}`;
    if (key !== this.found.key) this.found = { key, answer: this.committedAnswer(cell, generation) };
    const { answer } = this.found;
    if (answer)
      return tell("committed", "will commit", answer.text.replace("committed ", ""), answer.sentAt < replay.position);
    if (!recording.isComplete || recording.isBarrierFree)
      return `The trace does not show its fate in generation ${generation}.`;
    return `It ${replay.position < recording.steps.length ? "will" : "did"} not commit in generation ${generation}.`;
  }

  /** @param {number} cell @param {number} generation @returns {Message | undefined} */
  committedAnswer(cell, generation) {
    const steps = this.recording.ownSteps(cell, generation).map((index) => this.recording.steps[index]);
    return steps.flatMap((step) => ("message" in step ? [step.message] : [])).find(({ kind }) => kind === "committed");
  }

  /** @param {number} cell @param {boolean} isReadable @returns {string} */
  describeInbox(cell, isReadable) {
    const { replay } = this;
    const count = replay.cells[cell].inbox;
    if (count > 0 && !this.recording.steps.some((step) => step.event === "receive"))
      return "Inbox: unknown, since the trace has no receives.";
    if (count === 0) return "Inbox: empty.";
    if (!isReadable) return `Inbox: ${count} unread.`;
    const full = [...replay.blockedSends.values()].includes(cell) ? "full, with " : "";
    const unread = replay.inboxOf(cell);
    // An inbox can hold a neighbour's states from several generations. Without their generations, those states would
    // look like duplicates.
    const showsGenerations =
      this.recording.isBarrierFree || unread.some(({ generation }) => generation !== unread[0].generation);
    const word = (/** @type {Message} */ { kind, from, generation }) =>
      (kind === "state" ? `state from ${this.recording.name(from)}` : kind) +
      (showsGenerations ? ` for generation ${generation}` : "");
    return `Inbox: ${full}${count} unread (${unread.map(word).join(", ")}).`;
  }

  /** @param {number} cell @returns {string} */
  describeWait(cell) {
    const { replay, recording } = this;
    const blocked = replay.blockedSends.get(cell);
    if (blocked !== undefined) return `Blocked: its send to ${recording.name(blocked)} waits for room in a full inbox.`;
    const isOver = replay.position === recording.steps.length && recording.hasEveryReceive;
    if (!["counting", "free"].includes(replay.cells[cell].stage) && !isOver) return "";
    const fate = (/** @type {Message | null} */ message) => {
      if (!message) return isOver ? "never sent" : "not yet sent";
      return message.isLost ? "lost" : "unread";
    };
    const awaited = replay.awaitedBy(cell);
    const named = awaited.map(
      ({ cell, direction, message }) => `${recording.name(cell)} (${direction}, ${fate(message)})`,
    );
    return named.length === 0 ? "" : `${isOver ? "It never got" : "It lacks"} the state of ${named.join(", ")}.`;
  }
}

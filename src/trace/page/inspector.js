// The chosen cell: its fate, its inbox, what it lacks, and its messages in this generation.
/* global Recording, element, setText */
/* exported Inspector */

class Inspector {
  /** @param {Replay} replay @param {(index: number) => void} chooseStep */
  constructor(replay, chooseStep) {
    this.replay = replay;
    this.recording = replay.recording;
    this.chooseStep = chooseStep;
    this.list = element("messages", HTMLElement);
    /** @type {{index: number, button: HTMLButtonElement}[]} */
    this.listed = [];
    this.listedFor = "";
    this.fate = { key: "", text: "" };
  }

  /**
   * @param {number | null} cell
   * @param {number} listed The generation whose messages are listed.
   * @param {boolean} isReadable False while it plays too fast for details.
   */
  render(cell, listed, isReadable) {
    const { replay } = this;
    const key = `${cell} ${listed}`;
    if (key !== this.listedFor) {
      this.listedFor = key;
      this.listMessages(cell, listed);
    }
    const isTraced = cell !== null && this.recording.isTraced(cell) && this.recording.steps.length > 0;
    const hasFailed = cell !== null && replay.failedCells().includes(cell);
    setText("verdict", (hasFailed ? "It failed here. " : "") + this.describeFate(cell));
    setText("inbox", isTraced ? this.describeInbox(cell, isReadable) : "");
    setText("waiting", isTraced && isReadable ? this.describeWait(cell) : "");

    const latest = this.listed.findLast(({ index }) => index < replay.position);
    for (const entry of this.listed) {
      const look = entry === latest ? "latest" : entry.index < replay.position ? "" : "later";
      if (entry.button.className === look) continue;
      entry.button.className = look;
      if (entry === latest) this.bringIntoView(entry.button);
    }
  }

  /** Never under the pointer, which is about to click. @param {HTMLElement} button */
  bringIntoView(button) {
    const { list } = this;
    const top = button.offsetTop - list.scrollTop;
    const isInView = top + button.offsetHeight > 0 && top < list.clientHeight - button.offsetHeight / 2;
    if (!isInView && !list.matches(":hover")) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }

  /** In the generation that the cell is in. @param {number | null} cell @returns {string} */
  describeFate(cell) {
    const { recording } = this;
    if (cell === null) return "Click a cell to see its messages, and why it lived or died.";
    if (!recording.isTraced(cell)) return "This cell was not traced, so its inbox and its fate are unknown.";
    if (recording.steps.length === 0) return "";
    const generation = this.replay.generationOf(cell);
    const key = `${cell} ${generation}`;
    if (key !== this.fate.key) this.fate = { key, text: this.findFate(cell, generation) };
    return this.fate.text;
  }

  /** @param {number} cell @param {number} generation @returns {string} */
  findFate(cell, generation) {
    const { recording } = this;
    const verdict = recording.verdicts.get(`${cell} ${generation}`);
    if (verdict) return `In generation ${generation} it ended ${verdict}.`;
    const answer = this.committedAnswer(cell, generation);
    if (answer) return `In generation ${generation} it ${answer.text}.`;
    if (recording.isComplete && !recording.isBarrierFree) return `It did not commit in generation ${generation}.`;
    return `The trace does not show its fate in generation ${generation}.`;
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
    const isAwaited = (/** @type {Neighbour} */ other) => replay.blockedSendOf(other.cell)?.cell === cell;
    const isInCycle = replay.finding?.kind === "deadlock" && replay.failedCells().includes(cell);
    const full = isInCycle || this.recording.neighbours(cell).some(isAwaited) ? "full, with " : "";
    const word = (/** @type {Message} */ { kind, from }) =>
      kind === "state" ? `state from ${this.recording.name(from)}` : kind;
    return `Inbox: ${full}${count} unread (${replay.inboxOf(cell).map(word).join(", ")}).`;
  }

  /** @param {number} cell @returns {string} */
  describeWait(cell) {
    const { replay, recording } = this;
    const blocked = replay.blockedSendOf(cell);
    if (blocked) return `Blocked: its send to ${recording.name(blocked.cell)} waits for room in a full inbox.`;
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

  /** @param {number | null} cell @param {number} generation */
  listMessages(cell, generation) {
    const { recording } = this;
    this.listed = [];
    for (const index of cell === null ? [] : recording.ownSteps(cell, generation)) {
      const step = /** @type {Transfer} */ (recording.steps[index]);
      const button = document.createElement("button");
      button.textContent = this.describe(step);
      button.addEventListener("click", () => this.chooseStep(index));
      this.listed.push({ index, button });
    }
    const items = this.listed.map(({ button }) => {
      const item = document.createElement("li");
      item.append(button);
      return item;
    });
    this.list.replaceChildren(...items);
  }

  /** @param {Transfer} step @returns {string} */
  describe({ event, message }) {
    const { from, to, direction, text, isLost, receivedAt } = message;
    const name = (/** @type {number} */ actor, /** @type {string} */ side) =>
      this.recording.name(actor) + (direction ? ` (its ${side})` : "");
    if (event === "receive") return `← from ${name(from, direction)}: ${text}`;
    const isUnread = receivedAt === Infinity && this.recording.hasEveryReceive;
    const fate = isLost ? ", LOST" : isUnread ? ", never read" : "";
    return `→ to ${name(to, Recording.opposite(direction))}: ${text}${fate}`;
  }
}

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
    this.verdict = "";
  }

  /** @param {number | null} cell @param {boolean} isReadable False while it plays too fast for details. */
  render(cell, isReadable) {
    const { replay, list } = this;
    const key = `${cell} ${replay.generationOf(cell)}`;
    if (key !== this.listedFor) {
      this.listedFor = key;
      this.listMessages(cell);
    }
    const isTraced = cell !== null && this.recording.isTraced(cell) && this.recording.steps.length > 0;
    const hasFailed = cell !== null && replay.failedCells().includes(cell);
    setText("verdict", hasFailed ? `It failed here. ${this.verdict}` : this.verdict);
    setText("inbox", isTraced ? this.describeInbox(cell, isReadable) : "");
    setText("waiting", isTraced && isReadable ? this.describeWait(cell) : "");

    const latest = this.listed.findLast(({ index }) => index < replay.position);
    for (const entry of this.listed) {
      const look = entry === latest ? "latest" : entry.index < replay.position ? "" : "later";
      if (entry.button.className === look) continue;
      entry.button.className = look;
      if (entry === latest) list.scrollTop = entry.button.offsetTop - list.clientHeight / 2;
    }
  }

  /** @param {number} cell @param {boolean} isReadable @returns {string} */
  describeInbox(cell, isReadable) {
    const { replay } = this;
    const count = replay.cells[cell].inbox;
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
    const isOver = replay.position === recording.steps.length;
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

  /** @param {number | null} cell */
  listMessages(cell) {
    const { recording } = this;
    this.verdict = "Click a cell to see its messages, and why it lived or died.";
    if (cell !== null)
      this.verdict = recording.isTraced(cell) ? "It did not commit in this generation." : "This cell was not traced.";
    if (cell !== null && recording.isTraced(cell) && recording.isBarrierFree)
      this.verdict = `Its own generation is ${this.replay.generationOf(cell)}.`;
    this.listed = [];
    for (const index of cell === null ? [] : recording.stepsOf(this.replay.generationOf(cell))) {
      const step = recording.steps[index];
      if (!("message" in step) || Recording.actorOf(step) !== cell) continue;
      const button = document.createElement("button");
      button.textContent = this.describe(step);
      button.addEventListener("click", () => this.chooseStep(index));
      this.listed.push({ index, button });
      const { kind, text } = step.message;
      if (kind === "committed") this.verdict = `In generation ${step.generation} it ${text}.`;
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
    const fate = isLost ? ", LOST" : receivedAt === Infinity ? ", never read" : "";
    return `→ to ${name(to, Recording.opposite(direction))}: ${text}${fate}`;
  }
}

// The state of the actors at a position in a recording. This file draws nothing.
/* global COORDINATOR */
/* exported Replay */

/**
 * @typedef {"idle" | "counting" | "counted" | "committed" | "untraced" | "free"} Stage
 * @typedef {{state: string, stage: Stage, tally: number, inbox: number, board: number, generation: number}} CellView
 *   Without barriers, `state` belongs to board number `board`. With barriers, `generation` is the generation that
 *   the cell is in, or has just finished. The state of a cell that was not traced can be "unknown".
 * @typedef {{answered: number, read: number, last: string}} Barrier
 * @typedef {{kind: string, cells: number[]}} Finding The problem that a lab's note reports, such as "deadlock".
 * @typedef {Neighbour & {message: Message | null}} Lack A state that a cell has yet to receive.
 */

/** @type {Record<string, string>} */
const STATE_OF_LETTER = { O: "dead", X: "live", C: "cancer", M: "macrophage", "?": "unknown" };
/** @type {Record<string, string | undefined>} */
const PHASE_OF_ANSWER = { counted: "count", committed: "commit" };

class Replay {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** The number of steps that have happened. */
    this.position = 0;
    this.generation = 0;
    this.phase = "";
    this.note = "";
    /** @type {Finding | null} */
    this.finding = null;
    /** In a deadlock, maps each blocked cell to the receiver of its blocked send. @type {Map<number, number>} */
    this.blockedSends = new Map();
    /** @type {CellView[]} */
    this.cells = [];
    this.knowsEveryState = true;
    /** @type {Set<Message>} */
    this.inFlight = new Set();
    /**
     * The barriers by generation and phase, since a lab can have two generations under way.
     * @type {Map<string, Barrier>}
     */
    this.barriers = new Map();
    this.rewind();
  }

  rewind() {
    const { heading, steps } = this.recording;
    const fresh = (/** @type {unknown} */ _, /** @type {number} */ cell) => {
      /** @type {CellView} */
      const view = {
        state: "dead",
        stage: this.recording.isTraced(cell) ? "idle" : "untraced",
        tally: 0,
        inbox: 0,
        board: 0,
        generation: 0,
      };
      return view;
    };
    this.cells = Array.from({ length: heading.width * heading.height }, fresh);
    this.inFlight.clear();
    this.barriers.clear();
    this.blockedSends.clear();
    [this.position, this.note, this.finding] = [0, "", null];
    if (heading.rows) this.showBoard(heading.rows);
    if (steps[0]?.event === "board") this.apply(steps[0]);
  }

  /** @param {number} position */
  seek(position) {
    const { steps } = this.recording;
    const target = Math.max(0, Math.min(steps.length, position));
    if (target < this.position) this.rewind();
    while (this.position < target) this.apply(steps[this.position++]);
  }

  /** @param {Step} step */
  apply(step) {
    if ("message" in step) {
      if (this.recording.isBarrierFree) this.forgetUntracedCells();
      if (step.event === "send") this.send(step.message);
      else this.receive(step.message);
    } else if (step.event === "board") {
      this.beginGeneration(step);
    } else if (step.event === "collected") {
      this.showBoard(step.rows ?? []);
    } else if (step.event === "phase") {
      this.phase = step.phase ?? "";
      if (step.phase === "commit") this.forgetUntracedCells(this.recording.collectedBoard(step.generation));
    } else if (step.event === "barrier") {
      this.barrier(step.generation, step.phase ?? "").last = step.last ?? "";
      // The untraced cells have changed by now too, but their new states are only in the next step, so look ahead.
      const next = this.recording.steps[this.position];
      if (next?.event === "collected") this.showBoard(next.rows ?? []);
    } else if (step.event === "note") {
      this.readNote(step.text ?? "");
    }
  }

  /** @param {string} text */
  readNote(text) {
    const [kind, cells] = [text.split(":")[0], this.recording.cellsIn(text)];
    cells.slice(1).forEach((receiver, place) => {
      // A list of blocked sends names the cells in pairs. In a deadlock's cycle, each cell waits for the next.
      if (kind === "deadlock" || (kind === "blocked" && place % 2 === 0)) this.blockedSends.set(cells[place], receiver);
    });
    if (kind === "order" || kind === "blocked") return;
    this.note = text;
    this.finding = { kind, cells };
  }

  /** @param {Milestone} step */
  beginGeneration(step) {
    [this.generation, this.phase] = [step.generation, ""];
    // Without a commit barrier, some cells have not reached this board yet, so leave the cells as they are.
    const previous = this.recording.steps[this.position - 2];
    if (previous && previous.event !== "collected") return;
    this.showBoard(step.rows ?? []);
    for (const cell of this.cells) {
      if (cell.stage !== "untraced") cell.stage = this.recording.isBarrierFree ? "free" : "idle";
      cell.board = step.generation - 1;
      cell.generation = step.generation;
    }
  }

  /** @param {string[]} rows */
  showBoard(rows) {
    const letters = rows.join("");
    this.cells.forEach((cell, index) => (cell.state = STATE_OF_LETTER[letters[index]]));
    this.knowsEveryState = true;
  }

  /**
   * Marks the states of the untraced cells as unknown, since those cells may now change at any moment.
   * @param {string[]} [nextRows] The next board, if known. A cell with the same state on that board stays known.
   */
  forgetUntracedCells(nextRows) {
    if (!this.knowsEveryState) return;
    this.knowsEveryState = false;
    const next = nextRows?.join("") ?? "";
    this.cells.forEach((cell, index) => {
      if (cell.stage === "untraced" && cell.state !== STATE_OF_LETTER[next[index]]) cell.state = "unknown";
    });
  }

  /** @param {Message} message */
  send(message) {
    this.inFlight.add(message);
    if (message.to !== COORDINATOR && !message.isLost) this.cells[message.to].inbox++;
    const sender = this.cells[message.from];
    // A state message of generation g carries the sender's state on board g - 1.
    if (sender?.stage === "free")
      [sender.state, sender.board] = [message.state, message.generation - Number(message.kind === "state")];
    const phase = PHASE_OF_ANSWER[message.kind];
    if (!phase || message.from === COORDINATOR) return;
    // A cell reaches the barrier when it sends its answer, though the coordinator may read the answer much later.
    this.barrier(message.generation, phase).answered++;
    const cell = this.cells[message.from];
    if (message.kind === "counted") cell.stage = "counted";
    else [cell.stage, cell.state] = ["committed", message.state];
  }

  /** @param {Message} message */
  receive(message) {
    this.inFlight.delete(message);
    if (message.to === COORDINATOR) {
      this.barrier(message.generation, PHASE_OF_ANSWER[message.kind] ?? "").read++;
      return;
    }
    const cell = this.cells[message.to];
    cell.inbox--;
    if (message.kind === "commit" || cell.stage === "untraced" || cell.stage === "free") return;
    if (cell.stage === "idle" || cell.stage === "committed")
      [cell.stage, cell.tally, cell.generation] = ["counting", 0, message.generation];
    if (message.kind === "state" && message.state !== "dead") cell.tally++;
  }

  /** @param {number} generation @param {string} phase @returns {Barrier} */
  barrier(generation, phase) {
    const key = `${generation} ${phase}`;
    const barrier = this.barriers.get(key) ?? { answered: 0, read: 0, last: "" };
    this.barriers.set(key, barrier);
    return barrier;
  }

  /** Returns the generation that `cell` is in, or has just finished. @param {number | null} cell @returns {number} */
  generationOf(cell) {
    const view = cell === null ? undefined : this.cells[cell];
    if (view?.stage === "free") return this.recording.generations.has(view.board + 1) ? view.board + 1 : view.board;
    if (view && view.stage !== "untraced") return view.generation;
    const latest = this.recording.steps[this.position - 1];
    return this.recording.isBarrierFree && latest ? latest.generation : this.generation;
  }

  /**
   * Returns the messages of `generation` that have been sent so far.
   * @param {number} generation @returns {Message[]}
   */
  sentSoFar(generation) {
    const steps = this.recording.stepsOf(generation).filter((index) => index < this.position);
    return steps.flatMap((index) => {
      const step = this.recording.steps[index];
      return step.event === "send" && "message" in step ? [step.message] : [];
    });
  }

  /** @param {number} cell @returns {Lack[]} */
  awaitedBy(cell) {
    const states = this.sentSoFar(this.generationOf(cell)).filter(
      (message) => message.to === cell && message.kind === "state",
    );
    return this.recording.neighbours(cell).flatMap((neighbour) => {
      const message = states.find(({ direction }) => direction === neighbour.direction) ?? null;
      return message && message.receivedAt < this.position ? [] : [{ ...neighbour, message }];
    });
  }

  /** Returns the cells that failed, according to the lab's finding. @returns {number[]} */
  failedCells() {
    const { kind, cells } = this.finding ?? { kind: "", cells: [] };
    if (kind === "deadlock") return cells;
    return kind === "lost" ? cells.slice(1) : cells.slice(0, 1);
  }

  /** Returns the cell's unread messages, oldest first. @param {number} cell @returns {Message[]} */
  inboxOf(cell) {
    return [...this.inFlight].filter((message) => message.to === cell && !message.isLost);
  }

  /** Returns the board as `threadlife run` prints it. @returns {string} */
  boardText() {
    const letters = Object.fromEntries(Object.entries(STATE_OF_LETTER).map(([letter, state]) => [state, letter]));
    const { width } = this.recording.heading;
    return this.cells
      .map((cell, index) => (index > 0 && index % width === 0 ? "\n" : "") + letters[cell.state])
      .join("");
  }
}

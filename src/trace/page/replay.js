// The trace, and what the actors knew at any point in it. No drawing here.
/* exported Replay, COORDINATOR */
"use strict";

/**
 * @typedef {{width: number, height: number, edges: string, rule: string, engine: string, source: string,
 *   comments: string[], traced_cells: [number, number][]}} Heading
 * @typedef {{event: string, generation: number, phase?: string, last?: string, rows?: string[], text?: string,
 *   complete?: boolean}} Milestone
 * @typedef {[id: number, clock: number, generation: number, from: number, to: number, kind: string,
 *   state: string, text: string]} SendRow
 * @typedef {[id: number, clock: number]} ReceiveRow
 * @typedef {[Heading, ...(SendRow | ReceiveRow | Milestone)[]]} Trace
 *
 * @typedef {object} Message
 * @property {number} id
 * @property {number} generation
 * @property {number} from
 * @property {number} to
 * @property {string} kind
 * @property {string} state
 * @property {string} text
 * @property {number} sentAt The index of its send among the steps.
 * @property {number} receivedAt Likewise, or Infinity if it never arrived.
 *
 * @typedef {{event: "send" | "receive", generation: number, clock: number, message: Message}} Transfer
 * @typedef {Milestone | Transfer} Step
 * @typedef {"idle" | "counting" | "counted" | "committed"} Stage
 * @typedef {{state: string, stage: Stage, tally: number}} CellView
 * @typedef {{arrived: number, last: string}} Barrier
 */

const COORDINATOR = -1;
/** @type {Record<string, string>} */
const STATE_OF_LETTER = { O: "dead", X: "live", C: "cancer", M: "macrophage" };

class Replay {
  /** @param {Trace} trace */
  constructor([heading, ...rows]) {
    this.heading = heading;
    this.traced = new Set(heading.traced_cells.map(([row, column]) => row * heading.width + column));
    /** @type {Step[]} */
    this.steps = [];
    this.isComplete = false;
    this.readSteps(rows);

    const indices = (/** @type {(step: Step) => boolean} */ isWanted) =>
      this.steps.flatMap((step, index) => (isWanted(step) ? [index] : []));
    /** The positions that stepping stops at. */
    this.generationStops = [...indices((step) => step.event === "board"), this.steps.length];
    this.phaseStops = [
      ...this.generationStops,
      ...indices((step) => step.event === "phase" && step.phase === "commit"),
    ];
    this.phaseStops.sort((a, b) => a - b);

    /** How many steps have happened. */
    this.position = 0;
    this.generation = 0;
    this.phase = "";
    this.note = "";
    /** @type {CellView[]} */
    this.cells = [];
    /** @type {Set<Message>} */
    this.inFlight = new Set();
    /** By generation and phase, since a lab can have two generations under way. @type {Map<string, Barrier>} */
    this.barriers = new Map();
    this.rewind();
  }

  /** @param {(SendRow | ReceiveRow | Milestone)[]} rows */
  readSteps(rows) {
    /** @type {Map<number, Message>} */
    const sent = new Map();
    for (const row of rows) {
      if (!Array.isArray(row)) {
        if (row.event === "end") this.isComplete = row.complete === true;
        else this.steps.push(row);
      } else if (row.length === 2) {
        const message = sent.get(row[0]);
        if (!message) continue;
        message.receivedAt = this.steps.length;
        this.steps.push({ event: "receive", generation: message.generation, clock: row[1], message });
      } else {
        const [id, clock, generation, from, to, kind, state, text] = row;
        const message = {
          id,
          generation,
          from,
          to,
          kind,
          state,
          text,
          sentAt: this.steps.length,
          receivedAt: Infinity,
        };
        sent.set(id, message);
        this.steps.push({ event: "send", generation, clock, message });
      }
    }
  }

  rewind() {
    const { width, height } = this.heading;
    this.cells = Array.from({ length: width * height }, () => ({ state: "dead", stage: "idle", tally: 0 }));
    this.inFlight.clear();
    this.barriers.clear();
    this.position = 0;
    this.note = "";
    if (this.steps.length > 0) this.apply(this.steps[0]);
  }

  /** @param {number} position */
  seek(position) {
    const target = Math.max(0, Math.min(this.steps.length, position));
    if (target < this.position) this.rewind();
    while (this.position < target) this.apply(this.steps[this.position++]);
  }

  /** @param {Step} step */
  apply(step) {
    if ("message" in step) {
      if (step.event === "send") this.send(step.message);
      else this.receive(step.message);
    } else if (step.event === "board") {
      [this.generation, this.phase] = [step.generation, ""];
      // Without a commit barrier, cells are still on their way to this board.
      if (this.inFlight.size === 0) this.showBoard(step.rows ?? [], true);
    } else if (step.event === "collected") {
      this.showBoard(step.rows ?? [], false);
    } else if (step.event === "phase") {
      this.phase = step.phase ?? "";
    } else if (step.event === "barrier") {
      // A trace of a few cells lacks the others' answers, but the barrier had them all.
      Object.assign(this.barrier(step.generation, step.phase ?? ""), { arrived: this.cells.length, last: step.last });
    } else if (step.event === "note") {
      this.note = step.text ?? "";
    }
  }

  /** @param {string[]} rows @param {boolean} isFresh Whether a new generation starts from it. */
  showBoard(rows, isFresh) {
    const letters = rows.join("");
    this.cells.forEach((cell, index) => {
      cell.state = STATE_OF_LETTER[letters[index]];
      if (isFresh) cell.stage = "idle";
    });
  }

  /** @param {Message} message */
  send(message) {
    this.inFlight.add(message);
    if (message.to !== COORDINATOR) return;
    // A cell reaches the barrier as it answers, though the coordinator may read the answers much later.
    this.barrier(message.generation, message.kind === "counted" ? "count" : "commit").arrived++;
    const cell = this.cells[message.from];
    if (message.kind === "counted") cell.stage = "counted";
    if (message.kind === "committed") [cell.stage, cell.state] = ["committed", message.state];
  }

  /** @param {Message} message */
  receive(message) {
    this.inFlight.delete(message);
    if (message.to !== COORDINATOR && message.kind !== "commit" && this.isTraced(message.to)) {
      const cell = this.cells[message.to];
      if (cell.stage !== "counting") [cell.stage, cell.tally] = ["counting", 0];
      if (message.kind === "state" && message.state !== "dead") cell.tally++;
    }
  }

  /** @param {number} generation @param {string} phase @returns {Barrier} */
  barrier(generation, phase) {
    const key = `${generation} ${phase}`;
    const barrier = this.barriers.get(key) ?? { arrived: 0, last: "" };
    this.barriers.set(key, barrier);
    return barrier;
  }

  /** @param {number} cell @returns {boolean} */
  isTraced(cell) {
    return this.traced.size === 0 || this.traced.has(cell);
  }

  /** @param {number} actor @returns {string} */
  name(actor) {
    const { width } = this.heading;
    return actor === COORDINATOR ? "coordinator" : `cell-${Math.floor(actor / width)}-${actor % width}`;
  }

  /** Whether a step is a cell's own send or receive. @param {Step} step @param {number} cell @returns {step is Transfer} */
  isOwnStep(step, cell) {
    return "message" in step && (step.event === "send" ? step.message.from : step.message.to) === cell;
  }

  /** The board as `run` prints it. @returns {string} */
  boardText() {
    const letters = Object.fromEntries(Object.entries(STATE_OF_LETTER).map(([letter, state]) => [state, letter]));
    const { width } = this.heading;
    return this.cells
      .map((cell, index) => (index > 0 && index % width === 0 ? "\n" : "") + letters[cell.state])
      .join("");
  }
}

// The recorded trace: its steps, its messages, and each cell's neighbours. Nothing here changes during a replay.
/* exported Recording, COORDINATOR, DIRECTIONS */
"use strict";

/**
 * @typedef {{width: number, height: number, edges: string, rule: string, engine: string, source: string,
 *   comments: string[], traced_cells: [number, number][], rows?: string[]}} Heading
 * @typedef {{event: string, generation: number, phase?: string, last?: string, rows?: string[], text?: string,
 *   complete?: boolean, cell?: number}} Milestone
 * @typedef {[id: number, clock: number, generation: number, from: number, to: number, kind: string,
 *   state: string, detail: string]} SendRow `detail` is the direction of a state, or the text of any other message.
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
 * @property {string} direction For a state, the direction from the receiver to the sender.
 * @property {string} text
 * @property {number} sentAt The index of the send in `steps`.
 * @property {number} receivedAt The index of the receive, or Infinity if the message was never received.
 * @property {boolean} isLost True if the message never reached the inbox.
 *
 * @typedef {{event: "send" | "receive", generation: number, clock: number, message: Message}} Transfer
 * @typedef {Milestone | Transfer} Step
 * @typedef {{cell: number, direction: string}} Neighbour
 */

const COORDINATOR = -1;
/**
 * Each direction as rows down and columns right, in the order in which a cell sends.
 * @type {Record<string, [number, number]>}
 */
const DIRECTIONS = { NW: [-1, -1], N: [-1, 0], NE: [-1, 1], W: [0, -1], E: [0, 1], SW: [1, -1], S: [1, 0], SE: [1, 1] };

class Recording {
  /** @param {Trace} trace */
  constructor([heading, ...rows]) {
    this.heading = heading;
    this.traced = new Set(heading.traced_cells.map(([row, column]) => row * heading.width + column));
    /** @type {Step[]} */
    this.steps = [];
    this.isComplete = false;
    /** The most messages that were ever in a cell's inbox at once. */
    this.deepestInbox = 1;
    /** The indices of each generation's steps. @type {Map<number, number[]>} */
    this.generations = new Map();
    /** For a run without phases: the text of each verdict, by the key `cell generation`. @type {Map<string, string>} */
    this.verdicts = new Map();
    this.read(rows);
    this.index();

    const indices = (/** @type {(step: Step) => boolean} */ isWanted) =>
      this.steps.flatMap((step, index) => (isWanted(step) ? [index] : []));
    /** True if the cells wait only for their neighbours, so that each cell has its own generation. */
    this.isBarrierFree =
      !this.steps.some((step) => step.event === "phase") && this.steps.some((step) => "message" in step);
    /** True if the trace records all receives. Otherwise, a message with no receive may still have been read. */
    this.hasEveryReceive = this.isComplete && this.steps.some((step) => step.event === "receive");
    const ends = [...this.generations.values()].map((steps) => steps[steps.length - 1] + 1);
    const starts = this.isBarrierFree ? [0, ...ends.slice(0, -1)] : indices((step) => step.event === "board");
    /** The positions at which the generation buttons stop. */
    this.generationStops = [...starts, this.steps.length].sort((a, b) => a - b);
    this.phaseStops = [
      ...this.generationStops,
      ...indices((step) => step.event === "phase" && step.phase === "commit"),
    ];
    this.phaseStops.sort((a, b) => a - b);
  }

  /** @param {(SendRow | ReceiveRow | Milestone)[]} rows */
  read(rows) {
    /** @type {Map<number, Message>} */
    const sent = new Map();
    for (const row of rows) {
      if (!Array.isArray(row)) {
        this.readMilestone(row);
      } else if (row.length === 2) {
        const message = sent.get(row[0]);
        if (!message) continue;
        message.receivedAt = this.steps.length;
        this.steps.push({ event: "receive", generation: message.generation, clock: row[1], message });
      } else {
        sent.set(row[0], this.readSend(row));
      }
    }
  }

  /** @param {Milestone} milestone */
  readMilestone(milestone) {
    const { event, generation, cell, text = "" } = milestone;
    if (text.startsWith("lost:")) this.markAsLost(this.cellsIn(text));
    if (event === "end") this.isComplete = milestone.complete === true;
    else if (event === "verdict") this.verdicts.set(`${cell} ${generation}`, text);
    else this.steps.push(milestone);
  }

  /**
   * Marks the latest send as lost, if that send is from `from` to `to`. A lab's note comes right after the lost send,
   * unless that send was not traced.
   * @param {number[]} ends
   */
  markAsLost([from, to]) {
    const previous = this.steps.at(-1);
    if (previous?.event !== "send" || !("message" in previous)) return;
    if (previous.message.from === from && previous.message.to === to) previous.message.isLost = true;
  }

  /** @param {SendRow} row @returns {Message} */
  readSend([id, clock, generation, from, to, kind, state, detail]) {
    const [direction, text] = kind === "state" ? [detail, `state ${state}`] : ["", detail];
    const journey = { sentAt: this.steps.length, receivedAt: Infinity, isLost: false };
    const message = { id, generation, from, to, kind, state, direction, text, ...journey };
    this.steps.push({ event: "send", generation, clock, message });
    return message;
  }

  index() {
    const depths = new Int32Array(this.heading.width * this.heading.height);
    this.steps.forEach((step, index) => {
      if (!this.generations.has(step.generation)) this.generations.set(step.generation, []);
      this.generations.get(step.generation)?.push(index);
      if (!("message" in step) || step.message.to === COORDINATOR || step.message.isLost) return;
      depths[step.message.to] += step.event === "send" ? 1 : -1;
      this.deepestInbox = Math.max(this.deepestInbox, depths[step.message.to]);
    });
  }

  /** @param {number} generation @returns {number[]} */
  stepsOf(generation) {
    return this.generations.get(generation) ?? [];
  }

  /**
   * Returns the indices of a cell's sends and receives in a generation.
   * @param {number} cell @param {number} generation @returns {number[]}
   */
  ownSteps(cell, generation) {
    return this.stepsOf(generation).filter((index) => Recording.actorOf(this.steps[index]) === cell);
  }

  /**
   * Returns the board that a generation made, if the coordinator collected that board.
   * @param {number} generation @returns {string[] | undefined}
   */
  collectedBoard(generation) {
    const steps = this.stepsOf(generation).map((index) => this.steps[index]);
    const collected = steps.findLast((step) => step.event === "collected");
    return collected && "rows" in collected ? collected.rows : undefined;
  }

  /** @param {number} cell @returns {boolean} */
  isTraced(cell) {
    return this.traced.size === 0 || this.traced.has(cell);
  }

  /** @returns {boolean} */
  isFiltered() {
    return this.traced.size > 0 && this.traced.size < this.heading.width * this.heading.height;
  }

  /** @param {number} actor @returns {string} */
  name(actor) {
    const { width } = this.heading;
    return actor === COORDINATOR ? "coordinator" : `cell-${Math.floor(actor / width)}-${actor % width}`;
  }

  /** Returns the cells that `text` names, in order. @param {string} text @returns {number[]} */
  cellsIn(text) {
    const { width, height } = this.heading;
    const places = [...text.matchAll(/cell-(\d+)-(\d+)/g)].map((found) => [Number(found[1]), Number(found[2])]);
    return places
      .filter(([row, column]) => row < height && column < width)
      .map(([row, column]) => row * width + column);
  }

  /** @param {number} cell @returns {Neighbour[]} */
  neighbours(cell) {
    const { width, height, edges } = this.heading;
    return Object.entries(DIRECTIONS).flatMap(([direction, [down, right]]) => {
      const [row, column] = [Math.floor(cell / width) + down, (cell % width) + right];
      const isInside = row >= 0 && row < height && column >= 0 && column < width;
      if (!isInside && edges !== "torus") return [];
      return [{ cell: ((row + height) % height) * width + ((column + width) % width), direction }];
    });
  }

  /** Returns the actor that performs `step`. @param {Step} step @returns {number} */
  static actorOf(step) {
    if (!("message" in step)) return COORDINATOR;
    return step.event === "send" ? step.message.from : step.message.to;
  }

  /** @param {string} direction @returns {string} */
  static opposite(direction) {
    const names = Object.keys(DIRECTIONS);
    return names[names.length - 1 - names.indexOf(direction)];
  }
}

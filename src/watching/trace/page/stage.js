// The board: the coordinator, the cells and the messages between them.
/* global BLUE, BROWN, COORDINATOR, DIRECTIONS, ORANGE, RED */
/* global drawArrow, drawCell, drawCross, drawFlag, drawInbox, drawMessage, setFont */
/* exported StageView */

/**
 * @typedef {[Point, Point]} Leg
 * @typedef {{from: number, to: number, direction: string}} Route
 */

/** The margin around a torus, in cells. A state that wraps around is drawn leaving and entering in this margin. */
const RIM = 0.45;

class StageView {
  /** @param {HTMLCanvasElement} canvas @param {Replay} replay */
  constructor(canvas, replay) {
    this.canvas = canvas;
    this.replay = replay;
    this.recording = replay.recording;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.unit = 16;
    this.pitch = 1;
    this.rim = 0;
    /** The free space above the coordinator. */
    this.margin = 0;
    this.corner = { x: 0, y: 0 };
  }

  resize() {
    const { clientWidth, clientHeight } = this.canvas;
    const { width, height, edges } = this.recording.heading;
    this.canvas.width = clientWidth * devicePixelRatio;
    this.canvas.height = clientHeight * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.unit = parseFloat(getComputedStyle(this.canvas).fontSize);
    const top = 3.8 * this.unit;
    const rim = edges === "torus" ? RIM : 0;
    const across = (clientWidth - 3.6 * this.unit) / (width + 2 * rim);
    const down = (clientHeight - top - 4) / (height + 2 * rim);
    this.pitch = Math.max(0.5, Math.min(across, down, 9 * this.unit));
    this.rim = rim * this.pitch;
    this.margin = Math.max(0, (clientHeight - top - 4 - this.pitch * height - 2 * this.rim) / 2);
    this.corner = { x: (clientWidth - this.pitch * width) / 2, y: this.margin + top + this.rim };
  }

  /** @param {number} actor @returns {Point} */
  centre(actor) {
    if (actor === COORDINATOR) return { x: this.canvas.clientWidth / 2, y: this.margin + 2.1 * this.unit };
    const { width } = this.recording.heading;
    return {
      x: this.corner.x + ((actor % width) + 0.5) * this.pitch,
      y: this.corner.y + (Math.floor(actor / width) + 0.5) * this.pitch,
    };
  }

  /** @param {number} x @param {number} y @returns {number | null} */
  cellAt(x, y) {
    const { width, height } = this.recording.heading;
    const [row, column] = [Math.floor((y - this.corner.y) / this.pitch), Math.floor((x - this.corner.x) / this.pitch)];
    return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : null;
  }

  /**
   * Returns the straight parts of a route. A route that wraps around a torus has two legs: out over an edge, and in
   * over the opposite edge. Any other route has a single leg.
   * @param {Route} route @returns {Leg[]}
   */
  legs({ from, to, direction }) {
    const [start, end] = [this.centre(from), this.centre(to)];
    if (!direction) return [[start, end]];
    const [down, right] = DIRECTIONS[direction];
    const moved = (/** @type {Point} */ { x, y }, /** @type {number} */ cells) => ({
      x: x + right * cells * this.pitch,
      y: y + down * cells * this.pitch,
    });
    const beside = moved(end, 1);
    if (Math.hypot(beside.x - start.x, beside.y - start.y) < this.pitch / 2) return [[start, end]];
    const reach = 0.5 + RIM - 0.1;
    return [
      [start, moved(start, -reach)],
      [moved(end, reach), end],
    ];
  }

  /** @param {Leg[]} legs @param {number} share From 0 at the sender to 1 at the receiver. @returns {Point} */
  static along(legs, share) {
    const number = Math.min(legs.length - 1, Math.floor(share * legs.length));
    const [[from, to], part] = [legs[number], share * legs.length - number];
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  }

  /**
   * @param {object} view
   * @param {number} view.time The replay's position, with a fractional part while playing.
   * @param {number | null} view.selected
   * @param {number | null} view.only If not null, only this cell's messages are drawn.
   * @param {Message | null} view.pointedAt
   */
  draw({ time, selected, only, pointedAt }) {
    const { pen, pitch, replay } = this;
    pen.clearRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    this.drawFrame();
    setFont(pen, pitch * 0.46);
    replay.cells.forEach((cell, index) => {
      drawCell(pen, cell, this.centre(index), pitch);
      if (cell.stage !== "untraced") drawInbox(pen, cell.inbox, this.recording.deepestInbox, this.centre(index), pitch);
    });
    if (selected !== null) {
      const { x, y } = this.centre(selected);
      [pen.strokeStyle, pen.lineWidth] = [ORANGE, 3];
      pen.strokeRect(x - pitch / 2, y - pitch / 2, pitch, pitch);
    }
    if (pointedAt && !pointedAt.isLost) this.drawRoute(pointedAt, ORANGE);
    for (const message of replay.inFlight) {
      if (only === null || message.from === only || message.to === only) this.drawInFlight(message, time);
    }
    this.drawFinding();
  }

  /** @param {Message} message @param {number} time */
  drawInFlight(message, time) {
    const radius = Math.max(1.5, Math.min(this.pitch * 0.11, 0.55 * this.unit));
    const legs = this.legs(message);
    if (message.isLost) return drawCross(this.pen, StageView.along(legs, 0.49), Math.max(6, 1.5 * radius));
    const end = Math.min(message.receivedAt + 1, this.recording.steps.length);
    const share = Math.min(1, (time - message.sentAt) / (end - message.sentAt));
    const margin = message.kind === "state" ? 0.3 / legs.length : 0.04;
    drawMessage(this.pen, message, StageView.along(legs, margin + (1 - 2 * margin) * share), radius);
  }

  drawFinding() {
    const { pen, pitch, replay } = this;
    const failed = replay.failedCells();
    const kind = replay.finding?.kind;
    if ((kind === "race" || kind === "stall") && failed.length > 0 && this.recording.isTraced(failed[0])) {
      for (const { cell } of replay.awaitedBy(failed[0])) drawFlag(pen, "?", this.centre(cell), pitch);
    }
    const behindTheCycle = [...replay.blockedSends].filter(([from]) => !failed.includes(from));
    const inTheCycle = [...replay.blockedSends].filter(([from]) => failed.includes(from));
    for (const [from, to] of behindTheCycle) this.drawBlockedSend(from, to, BROWN);
    for (const [from] of behindTheCycle) drawFlag(pen, "b", this.centre(from), pitch);
    for (const cell of failed) drawFlag(pen, "!", this.centre(cell), pitch);
    for (const [from, to] of inTheCycle) this.drawBlockedSend(from, to, RED);
  }

  /** @param {number} from @param {number} to @param {string} colour */
  drawBlockedSend(from, to, colour) {
    const direction = this.recording.neighbours(to).find(({ cell }) => cell === from)?.direction ?? "";
    this.drawRoute({ from, to, direction }, colour);
  }

  /**
   * Draws an arrow along `route`, stopping short of both actors' centres.
   * @param {Route} route @param {string} colour
   */
  drawRoute(route, colour) {
    const legs = this.legs(route);
    const head = Math.min(this.pitch * 0.35, this.unit);
    legs.forEach((leg, number) => {
      const gap = (this.pitch * 0.2) / Math.hypot(leg[1].x - leg[0].x, leg[1].y - leg[0].y);
      const from = StageView.along([leg], number === 0 ? gap : 0);
      const to = StageView.along([leg], number === legs.length - 1 ? 1 - gap : 1);
      drawArrow(this.pen, from, to, head, colour);
    });
  }

  /** Draws the coordinator, and the row and column numbers. */
  drawFrame() {
    const { pen, pitch, unit, corner } = this;
    const { width, height } = this.recording.heading;
    const { x } = this.centre(COORDINATOR);
    pen.fillStyle = BLUE;
    pen.beginPath();
    pen.roundRect(x - 4.5 * unit, this.margin + 0.2 * unit, 9 * unit, 1.9 * unit, 0.4 * unit);
    pen.fill();
    setFont(pen, unit);
    pen.fillStyle = "#ffffff";
    pen.fillText("coordinator", x, this.margin + 1.2 * unit);

    setFont(pen, 0.75 * unit);
    pen.fillStyle = "#5d6572";
    const every = [1, 5, 10, 20, 50].find((step) => step * pitch >= 1.4 * unit) ?? 100;
    for (let row = 0; row < height; row += every)
      pen.fillText(String(row), corner.x - this.rim - 0.9 * unit, corner.y + (row + 0.5) * pitch);
    for (let column = 0; column < width; column += every) {
      pen.fillText(String(column), corner.x + (column + 0.5) * pitch, corner.y - this.rim - 0.55 * unit);
    }
  }
}

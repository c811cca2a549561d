// The canvas: the coordinator, the cells and the messages between them. Every mark differs in shape, not only in colour.
/* global COORDINATOR */
/* exported StageView, legendItems */

/** @typedef {{x: number, y: number}} Point */

const INK = "#18202c";
const BLUE = "#005aa0";
const ORANGE = "#d55e00";
/** @type {Record<string, {fill: string, text: string, letter: string}>} */
const LOOKS = {
  dead: { fill: "#ecedee", text: "#3c4452", letter: "" },
  live: { fill: INK, text: "#ffffff", letter: "" },
  cancer: { fill: "#a3330f", text: "#ffffff", letter: "C" },
  macrophage: { fill: "#8fd0f5", text: INK, letter: "M" },
};

/** @param {CanvasRenderingContext2D} pen @param {CellView} cell @param {Point} centre @param {number} pitch */
function drawCell(pen, cell, { x, y }, pitch) {
  const look = LOOKS[cell.state];
  const side = pitch * 0.84;
  pen.fillStyle = look.fill;
  pen.fillRect(x - side / 2, y - side / 2, side, side);
  if (pitch < 9) return;

  if (cell.stage === "counted") {
    pen.strokeStyle = "#7fb2dc";
    pen.lineWidth = Math.min(5, pitch * 0.07);
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }
  const tally = String(cell.tally);
  const text = { idle: "", counting: `${tally}?`, counted: tally, committed: "✓" }[cell.stage];
  const isQuiet = cell.state === "dead" && (cell.stage === "committed" || cell.tally === 0);
  pen.fillStyle = isQuiet ? "#9aa1ab" : look.text;
  if (look.letter + text) pen.fillText(look.letter + text, x, y + pitch * 0.03, side * 0.9);
}

/** @param {CanvasRenderingContext2D} pen @param {{kind: string, state: string}} message @param {Point} centre @param {number} radius */
function drawMessage(pen, { kind, state }, { x, y }, radius) {
  pen.beginPath();
  if (kind === "state") {
    // Most of what is said is "dead", so that is said quietly.
    pen.arc(x, y, state === "dead" ? 0.65 * radius : 1.15 * radius, 0, 2 * Math.PI);
    [pen.fillStyle, pen.strokeStyle] = state === "dead" ? ["#ffffff", "#a2a9b3"] : [ORANGE, "#ffffff"];
  } else {
    const isOrder = kind === "count" || kind === "commit";
    const corners = isOrder
      ? [
          [-1.2, -1],
          [1.2, -1],
          [0, 1.3],
        ]
      : [
          [0, -1.3],
          [1.1, 0],
          [0, 1.3],
          [-1.1, 0],
        ];
    for (const [right, down] of corners) pen.lineTo(x + right * radius, y + down * radius);
    pen.closePath();
    [pen.fillStyle, pen.strokeStyle] = [isOrder ? BLUE : "#00805c", "#ffffff"];
  }
  pen.lineWidth = radius * 0.3;
  pen.fill();
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {number} size */
function setFont(pen, size) {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
}

/** The legend, drawn by the code that draws the board. @param {boolean} withMutants @returns {HTMLLIElement[]} */
function legendItems(withMutants) {
  const centre = { x: 32, y: 32 };
  /** @type {(state: string, stage?: Stage) => (pen: CanvasRenderingContext2D) => void} */
  const cell =
    (state, stage = "idle") =>
    (pen) =>
      drawCell(pen, { state, stage, tally: 2 }, centre, 60);
  /** @type {(kind: string, state?: string) => (pen: CanvasRenderingContext2D) => void} */
  const message =
    (kind, state = "") =>
    (pen) =>
      drawMessage(pen, { kind, state }, centre, 15);
  const entries = {
    "live cell": cell("live"),
    "State: I am alive": message("state", "live"),
    "dead cell": cell("dead"),
    "State: I am dead": message("state", "dead"),
    "counting: tally so far": cell("dead", "counting"),
    "Count or Commit": message("count"),
    "counted: final tally": cell("dead", "counted"),
    "Counted or Committed": message("counted"),
    committed: cell("dead", "committed"),
    ...(withMutants ? { cancer: cell("cancer"), macrophage: cell("macrophage") } : {}),
  };
  return Object.entries(entries).map(([label, draw]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    setFont(pen, 32);
    draw(pen);
    const item = document.createElement("li");
    item.append(canvas, label);
    return item;
  });
}

class StageView {
  /** @param {HTMLCanvasElement} canvas @param {Replay} replay */
  constructor(canvas, replay) {
    this.canvas = canvas;
    this.replay = replay;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.unit = 16;
    this.pitch = 1;
    this.corner = { x: 0, y: 0 };
  }

  resize() {
    const { clientWidth, clientHeight } = this.canvas;
    const { width, height } = this.replay.heading;
    this.canvas.width = clientWidth * devicePixelRatio;
    this.canvas.height = clientHeight * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.unit = parseFloat(getComputedStyle(this.canvas).fontSize);
    const top = 4.2 * this.unit;
    this.pitch = Math.max(
      0.5,
      Math.min((clientWidth - 4 * this.unit) / width, (clientHeight - top) / height, 9 * this.unit),
    );
    this.corner = { x: (clientWidth - this.pitch * width) / 2, y: top };
  }

  /** @param {number} actor @returns {Point} */
  centre(actor) {
    if (actor === COORDINATOR) return { x: this.canvas.clientWidth / 2, y: 2.1 * this.unit };
    const { width } = this.replay.heading;
    return {
      x: this.corner.x + ((actor % width) + 0.5) * this.pitch,
      y: this.corner.y + (Math.floor(actor / width) + 0.5) * this.pitch,
    };
  }

  /** @param {number} x @param {number} y @returns {number | null} */
  cellAt(x, y) {
    const { width, height } = this.replay.heading;
    const [row, column] = [Math.floor((y - this.corner.y) / this.pitch), Math.floor((x - this.corner.x) / this.pitch)];
    return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : null;
  }

  /** On a torus, a state leaves by the near edge and does not cross the board. @param {Message} message @returns {[Point, Point]} */
  path(message) {
    const [from, to] = [this.centre(message.from), this.centre(message.to)];
    if (message.kind !== "state") return [from, to];
    const near = (/** @type {number} */ start, /** @type {number} */ end) =>
      Math.abs(end - start) > 1.5 * this.pitch ? end + Math.sign(end - start) * this.pitch : start;
    return [{ x: near(from.x, to.x), y: near(from.y, to.y) }, to];
  }

  /**
   * @param {object} view
   * @param {number} view.time The position, with a fraction while playing.
   * @param {number | null} view.selected
   * @param {number | null} view.only The cell whose messages alone are drawn.
   * @param {Message | null} view.pointedAt
   */
  draw({ time, selected, only, pointedAt }) {
    const { pen, pitch, replay } = this;
    pen.clearRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    this.drawFrame();
    setFont(pen, pitch * 0.46);
    replay.cells.forEach((cell, index) => drawCell(pen, cell, this.centre(index), pitch));
    if (selected !== null) {
      const { x, y } = this.centre(selected);
      [pen.strokeStyle, pen.lineWidth] = [ORANGE, 3];
      pen.strokeRect(x - pitch / 2, y - pitch / 2, pitch, pitch);
    }

    const radius = Math.max(1.5, Math.min(pitch * 0.11, 0.55 * this.unit));
    if (pointedAt) this.drawArrow(...this.path(pointedAt));
    for (const message of replay.inFlight) {
      if (only !== null && message.from !== only && message.to !== only) continue;
      const [from, to] = this.path(message);
      // One that never arrives stops short of its receiver.
      const arrives = Number.isFinite(message.receivedAt);
      const end = arrives ? message.receivedAt + 1 : replay.steps.length;
      const share = Math.min(1, (time - message.sentAt) / (end - message.sentAt)) * (arrives ? 1 : 0.7);
      const along = message.kind === "state" ? 0.25 + 0.5 * share : 0.04 + 0.92 * share;
      drawMessage(pen, message, { x: from.x + (to.x - from.x) * along, y: from.y + (to.y - from.y) * along }, radius);
    }
  }

  /** The coordinator, and the row and column numbers. */
  drawFrame() {
    const { pen, pitch, unit, corner } = this;
    const { width, height } = this.replay.heading;
    const { x } = this.centre(COORDINATOR);
    pen.fillStyle = BLUE;
    pen.beginPath();
    pen.roundRect(x - 4.5 * unit, 0.2 * unit, 9 * unit, 1.9 * unit, 0.4 * unit);
    pen.fill();
    setFont(pen, unit);
    pen.fillStyle = "#ffffff";
    pen.fillText("coordinator", x, 1.2 * unit);

    setFont(pen, 0.75 * unit);
    pen.fillStyle = "#5d6572";
    const every = [1, 5, 10, 20, 50].find((step) => step * pitch >= 1.4 * unit) ?? 100;
    for (let row = 0; row < height; row += every)
      pen.fillText(String(row), corner.x - 0.9 * unit, corner.y + (row + 0.5) * pitch);
    for (let column = 0; column < width; column += every) {
      pen.fillText(String(column), corner.x + (column + 0.5) * pitch, corner.y - 0.55 * unit);
    }
  }

  /** @param {Point} from @param {Point} to */
  drawArrow(from, to) {
    const { pen } = this;
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const back = (/** @type {Point} */ point, /** @type {number} */ length, turn = 0) =>
      /** @type {const} */ ([point.x - length * Math.cos(angle + turn), point.y - length * Math.sin(angle + turn)]);
    const [x, y] = back(to, this.pitch * 0.22);
    const head = Math.min(this.pitch * 0.35, this.unit);
    pen.beginPath();
    pen.moveTo(...back(from, -this.pitch * 0.15));
    pen.lineTo(x, y);
    pen.moveTo(...back({ x, y }, head, 0.5));
    pen.lineTo(x, y);
    pen.lineTo(...back({ x, y }, head, -0.5));
    [pen.strokeStyle, pen.lineWidth] = [ORANGE, 2.5];
    pen.stroke();
  }
}

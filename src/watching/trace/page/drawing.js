// The marks on the canvas, and their legend. Every mark differs in shape, not only in colour.
/* exported BLUE, drawFlag, legendItems */

/** @typedef {{x: number, y: number}} Point */

const INK = "#18202c";
const BLUE = "#005aa0";
const ORANGE = "#d55e00";
const WAVES = ["#ecedee", "#cfe3f5", "#cfeedd", "#f6ecc0", "#f7d9c9", "#e6d7f3"];
const RED = "#c4161c";
const BROWN = "#9a6a00";
/** @type {Record<string, {fill: string, text: string, letter: string}>} */
const LOOKS = {
  dead: { fill: "#ecedee", text: "#3c4452", letter: "" },
  unknown: { fill: "#ffffff", text: "#7b8491", letter: "?" },
  live: { fill: INK, text: "#ffffff", letter: "" },
  cancer: { fill: "#a3330f", text: "#ffffff", letter: "C" },
  macrophage: { fill: "#8fd0f5", text: INK, letter: "M" },
};

/** @param {CanvasRenderingContext2D} pen @param {CellView} cell @param {Point} centre @param {number} pitch */
function drawCell(pen, cell, { x, y }, pitch) {
  const look = LOOKS[cell.state];
  const side = pitch * 0.84;
  // Without barriers, a dead cell's tint shows its generation, so generations cross the board as waves.
  pen.fillStyle = cell.stage === "free" && cell.state === "dead" ? WAVES[cell.board % WAVES.length] : look.fill;
  pen.fillRect(x - side / 2, y - side / 2, side, side);
  if (cell.state === "unknown") return drawUnknown(pen, { x, y }, side);
  if (cell.stage === "untraced") return hatch(pen, { x, y }, side, cell.state === "dead" ? "#c9ccd1" : "#8d95a1");
  if (pitch < 9) return;

  if (cell.stage === "counted") {
    pen.strokeStyle = "#7fb2dc";
    pen.lineWidth = Math.min(5, pitch * 0.07);
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }
  const tally = String(cell.tally);
  const text = { idle: "", counting: `${tally}?`, counted: tally, committed: "✓", free: String(cell.board) }[
    cell.stage
  ];
  const isQuiet = cell.state === "dead" && cell.stage !== "free" && (cell.stage === "committed" || cell.tally === 0);
  pen.fillStyle = isQuiet ? "#9aa1ab" : look.text;
  if (look.letter + text) pen.fillText(look.letter + text, x, y + pitch * 0.03, side * 0.9);
}

/** @param {CanvasRenderingContext2D} pen @param {Point} centre @param {number} side */
function drawUnknown(pen, { x, y }, side) {
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = ["#c9ccd1", LOOKS.unknown.text, 1];
  pen.strokeRect(x - side / 2, y - side / 2, side, side);
  pen.fillText(LOOKS.unknown.letter, x, y + side * 0.04);
}

/** @param {CanvasRenderingContext2D} pen @param {Point} centre @param {number} side @param {string} colour */
function hatch(pen, { x, y }, side, colour) {
  const half = side / 2;
  pen.beginPath();
  for (const [right, down, length] of [
    [-half, 0, half],
    [-half, half, side],
    [0, half, half],
  ]) {
    pen.moveTo(x + right, y + down);
    pen.lineTo(x + right + length, y + down - length);
  }
  [pen.strokeStyle, pen.lineWidth] = [colour, Math.max(0.5, side / 24)];
  pen.stroke();
}

/**
 * Draws a small bar for each unread message, along a cell's lower edge.
 * @param {CanvasRenderingContext2D} pen @param {number} waiting @param {number} most @param {Point} centre @param {number} pitch
 */
function drawInbox(pen, waiting, most, { x, y }, pitch) {
  const slot = (pitch * 0.8) / Math.max(2, most);
  const gap = slot > 3 ? 1 : 0;
  pen.fillStyle = "#b455e0";
  for (let pip = 0; pip < waiting; pip++)
    pen.fillRect(x - pitch * 0.4 + pip * slot, y + pitch * 0.27, slot - gap, pitch * 0.13);
}

/**
 * Draws a frame with a sign around a cell.
 * @param {CanvasRenderingContext2D} pen
 * @param {"!" | "?" | "b"} sign "!" marks a cell that failed, "?" a cell whose state never arrived, and "b" a cell
 *   that is blocked behind a deadlock's cycle.
 * @param {Point} centre
 * @param {number} pitch
 */
function drawFlag(pen, sign, { x, y }, pitch) {
  const half = pitch * 0.42;
  const radius = Math.min(13, Math.max(5, pitch * 0.2));
  pen.save();
  pen.setLineDash(sign === "?" ? [5, 4] : []);
  const colour = sign === "b" ? BROWN : RED;
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [colour, colour, sign === "!" ? 4 : 2];
  pen.strokeRect(x - half, y - half, 2 * half, 2 * half);
  pen.beginPath();
  pen.arc(x - half + 0.6 * radius, y - half + 0.6 * radius, radius, 0, 2 * Math.PI);
  pen.fill();
  setFont(pen, 1.5 * radius);
  pen.fillStyle = "#ffffff";
  pen.fillText(sign, x - half + 0.6 * radius, y - half + 0.7 * radius);
  pen.restore();
}

/**
 * Draws the cross that marks a lost message.
 * @param {CanvasRenderingContext2D} pen @param {Point} centre @param {number} radius
 */
function drawCross(pen, { x, y }, radius) {
  pen.beginPath();
  for (const side of [-1, 1]) {
    pen.moveTo(x - radius, y - side * radius);
    pen.lineTo(x + radius, y + side * radius);
  }
  for (const [colour, width] of /** @type {const} */ ([
    ["#ffffff", 0.9],
    [RED, 0.5],
  ])) {
    [pen.strokeStyle, pen.lineWidth] = [colour, width * radius];
    pen.stroke();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Point} from @param {Point} to @param {number} head The arrowhead's length. @param {string} colour */
function drawArrow(pen, from, to, head, colour) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  for (const turn of [0.5, -0.5]) {
    pen.moveTo(to.x, to.y);
    pen.lineTo(to.x - head * Math.cos(angle + turn), to.y - head * Math.sin(angle + turn));
  }
  [pen.strokeStyle, pen.lineWidth] = [colour, colour === RED ? 4 : 2.5];
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {{kind: string, state: string}} message @param {Point} centre @param {number} radius */
function drawMessage(pen, { kind, state }, { x, y }, radius) {
  pen.beginPath();
  if (kind === "state") {
    // Most states are "dead", so those messages are drawn small and pale.
    pen.arc(x, y, state === "dead" ? 0.65 * radius : 1.15 * radius, 0, 2 * Math.PI);
    [pen.fillStyle, pen.strokeStyle] = state === "dead" ? ["#ffffff", "#a2a9b3"] : [ORANGE, "#ffffff"];
  } else {
    const isOrder = ["count", "commit", "run"].includes(kind);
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

/**
 * Returns the legend's items, drawn by the same functions that draw the board.
 * @param {Recording} recording @returns {HTMLLIElement[]}
 */
function legendItems(recording) {
  const boards = [recording.heading, ...recording.steps].flatMap((step) => ("rows" in step ? [step.rows ?? []] : []));
  const withMutants = boards.some((rows) => rows.some((row) => /[CM]/.test(row)));
  const hasNote = (/** @type {RegExp} */ kinds) =>
    recording.steps.some((step) => "text" in step && kinds.test(step.text ?? ""));
  const centre = { x: 32, y: 32 };
  /** @type {(state: string, stage?: Stage) => (pen: CanvasRenderingContext2D) => void} */
  const cell =
    (state, stage = "idle") =>
    (pen) =>
      drawCell(pen, { state, stage, tally: 2, inbox: 0, board: 2, generation: 2 }, centre, 60);
  /** @type {(kind: string, state?: string) => (pen: CanvasRenderingContext2D) => void} */
  const message =
    (kind, state = "") =>
    (pen) =>
      drawMessage(pen, { kind, state }, centre, 15);
  const stages = {
    "counting: tally so far": cell("dead", "counting"),
    "counted: final tally": cell("dead", "counted"),
    committed: cell("dead", "committed"),
  };
  /** @type {Record<string, (pen: CanvasRenderingContext2D) => void>} */
  const entries = {
    "live cell": cell("live"),
    "dead cell": cell("dead"),
    ...(withMutants ? { cancer: cell("cancer"), macrophage: cell("macrophage") } : {}),
    ...(recording.isFiltered()
      ? { "not traced": cell("dead", "untraced"), "state unknown": cell("unknown", "untraced") }
      : {}),
    ...(recording.isBarrierFree ? { "has reached board 2": cell("dead", "free") } : stages),
    "3 in its inbox": (pen) => [cell("dead")(pen), drawInbox(pen, 3, 4, centre, 60)],
    "State: I am alive": message("state", "live"),
    "State: I am dead": message("state", "dead"),
    [recording.isBarrierFree ? "Run" : "Count or Commit"]: message("count"),
    [recording.isBarrierFree ? "Done" : "Counted or Committed"]: message("counted"),
  };
  if (hasNote(/^(?!order:)/)) entries["where it failed"] = (pen) => drawFlag(pen, "!", centre, 60);
  if (hasNote(/^(race|stall):/)) entries["its state never came"] = (pen) => drawFlag(pen, "?", centre, 60);
  if (hasNote(/^lost:/)) entries["lost"] = (pen) => drawCross(pen, centre, 18);
  if (hasNote(/^deadlock:/))
    entries["blocked send"] = (pen) => drawArrow(pen, { x: 4, y: 32 }, { x: 58, y: 32 }, 22, RED);
  if (hasNote(/^blocked:/)) entries["blocked behind the cycle"] = (pen) => drawFlag(pen, "b", centre, 60);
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

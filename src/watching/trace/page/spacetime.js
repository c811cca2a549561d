// The space-time view: a line for the coordinator, the chosen cell and each neighbour, through one generation.
/* global COORDINATOR, Recording, element, relationsTo, setText, textScale */
/* exported SpaceTime */

// These measures are for text of the usual size. With larger text, the whole view is scaled.
const NAME_WIDTH = 88;
/** A finger needs a larger target than a mouse does. */
const IS_TOUCHED = matchMedia("(any-pointer: coarse), (max-width: 999px), (max-height: 599px)");
const laneHeight = () => (IS_TOUCHED.matches ? 24 : 17);
const narrowestColumn = () => (IS_TOUCHED.matches ? 24 : 10);
const WIDEST_COLUMN = 30;
/** The SVG path for each kind of event, drawn around the event's centre. @type {Record<Relation | "plain", string>} */
const SHAPES = {
  plain: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0",
  past: "M4 -5V5L-5 0z",
  future: "M-4 -5V5L5 0z",
  concurrent: "M-3.5 -3.5h7v7h-7z",
  chosen: "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0 -12 0",
};

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children @returns {SVGElement} */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Returns the attributes that set the size of an `svg` element.
 * @param {number} width @param {number} height @returns {Record<string, string | number>}
 */
function scaled(width, height) {
  return { viewBox: `0 0 ${width} ${height}`, width: width * textScale(), height: height * textScale() };
}

class SpaceTime {
  /** @param {Replay} replay @param {(step: Step) => string} describe @param {(index: number) => void} chooseStep */
  constructor(replay, describe, chooseStep) {
    this.replay = replay;
    this.recording = replay.recording;
    this.describe = describe;
    this.chooseStep = chooseStep;
    this.box = element("spacetime", HTMLElement);
    this.builtFor = "";
    /** The actor of each lane, from top to bottom. @type {number[]} */
    this.lanes = [];
    /** The x coordinate of each shown step, by the step's index. @type {Map<number, number>} */
    this.places = new Map();
    /** The shapes that stay faded until their step has happened. @type {{index: number, drawn: SVGElement}[]} */
    this.timed = [];
    this.cursor = shape("line", { class: "cursor" });
    /** The cell for which the view was last drawn. @type {number | null} */
    this.cell = null;
    this.box.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {number | null} cell @param {number} generation @param {number | null} chosen The step whose past and future are marked. */
  render(cell, generation, chosen) {
    const { replay, box } = this;
    const key = `${cell} ${generation} ${chosen} ${box.clientWidth} ${laneHeight()} ${textScale()}`;
    if (key !== this.builtFor) {
      this.builtFor = key;
      this.build(cell, generation, chosen);
    }
    for (const { index, drawn } of this.timed) drawn.classList.toggle("later", index >= replay.position);
    const now = this.places.get(this.latestStep() ?? -1) ?? NAME_WIDTH;
    if (this.cursor.getAttribute("x1") === String(now)) return;
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, String(now));
    const [left, width] = [box.scrollLeft / textScale(), box.clientWidth / textScale()];
    const isInView = now > left + NAME_WIDTH - 16 && now < left + width + 4;
    if (!isInView) box.scrollLeft = (now - (width + NAME_WIDTH) / 2) * textScale();
  }

  /** Returns the index of the latest shown step that has happened. @returns {number | undefined} */
  latestStep() {
    return [...this.places.keys()].findLast((index) => index < this.replay.position);
  }

  /** Lets the arrow keys choose an event while the view has the focus. @param {KeyboardEvent} event */
  press(event) {
    const shown = [...this.places.keys()];
    if (shown.length === 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const current = this.latestStep() ?? -1;
    /** @type {Record<string, (() => number | undefined) | undefined>} */
    const moves = {
      Enter: () => this.latestStep(),
      ArrowLeft: () => shown.findLast((index) => index < current),
      ArrowRight: () => shown.find((index) => index > current),
      ArrowUp: () => this.nearestInLane(current, -1),
      ArrowDown: () => this.nearestInLane(current, 1),
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    event.stopPropagation();
    const index = move() ?? this.latestStep() ?? shown[0];
    this.chooseStep(index);
    this.showLane(Recording.actorOf(this.recording.steps[index]));
  }

  /** @param {number} from A step that is shown. @param {1 | -1} down @returns {number | undefined} */
  nearestInLane(from, down) {
    const { steps } = this.recording;
    if (!this.places.has(from)) return undefined;
    const actor = this.lanes[this.lanes.indexOf(Recording.actorOf(steps[from])) + down];
    const distance = (/** @type {number} */ index) =>
      Math.abs((this.places.get(index) ?? 0) - (this.places.get(from) ?? 0));
    const inLane = [...this.places.keys()].filter((index) => Recording.actorOf(steps[index]) === actor);
    return inLane.sort((a, b) => distance(a) - distance(b))[0];
  }

  /** Scrolls to the actor's lane, since the lanes do not all fit on a small screen. @param {number} actor */
  showLane(actor) {
    this.box.scrollTop = this.level(actor).y1 * textScale() - this.box.clientHeight / 2;
  }

  /** @param {number | null} cell @param {number} generation @param {number | null} chosen */
  build(cell, generation, chosen) {
    [this.places, this.timed] = [new Map(), []];
    if (cell === null) {
      setText("relations", "Choose a cell, to see its messages and its neighbours' along the time.");
      return this.box.replaceChildren();
    }
    const cells = new Set([cell, ...this.recording.neighbours(cell).map((neighbour) => neighbour.cell)]);
    this.lanes = [COORDINATOR, ...[...cells].sort((a, b) => a - b)];
    const shown = this.recording.stepsOf(generation).filter((index) => this.isShown(index));
    const width = this.place(shown);
    const height = laneHeight() * this.lanes.length + 14;
    const isMarked = chosen !== null && this.places.has(chosen);
    const relation = isMarked ? relationsTo(this.recording.steps, chosen, shown[0], shown[shown.length - 1]) : null;

    this.cursor = shape("line", { class: "cursor", y1: 0, y2: height });
    const lines = this.lanes.map((actor) =>
      shape("line", { class: "lane", x1: NAME_WIDTH, x2: width, ...this.level(actor) }),
    );
    const links = shown.flatMap((index) => this.drawLink(index, height));
    const events = shown.map((index) => this.drawEvent(index, relation?.(index) ?? "plain"));
    const names = this.lanes.map((actor) => {
      const look = { x: 2, y: this.level(actor).y1 + 4, class: actor === cell ? "own" : "" };
      return shape("text", look, this.recording.name(actor));
    });
    // The names are a separate `svg`, so that they stay in place while the events scroll.
    const margin = shape("svg", { class: "names", ...scaled(NAME_WIDTH - 10, height) }, ...names);
    const drawing = shape(
      "svg",
      { class: isMarked ? "events marked" : "events", ...scaled(width, height) },
      ...lines,
      ...links,
      this.cursor,
      ...events,
    );
    this.box.replaceChildren(drawing, margin);
    if (cell !== this.cell) this.showLane(cell);
    this.cell = cell;
    if (relation && chosen !== null) this.explain(shown, chosen, relation);
    else setText("relations", "Click an event, or use the arrow keys here, to mark its past and its future.");
  }

  /** @param {number} index @returns {boolean} */
  isShown(index) {
    const step = this.recording.steps[index];
    if (!("message" in step)) return step.event === "barrier";
    return this.lanes.includes(step.message.from) && this.lanes.includes(step.message.to);
  }

  /**
   * Gives each shown step an x coordinate, in recorded order. Steps share a column, unless that would hide a step or
   * make an arrow vertical.
   * @param {number[]} shown @returns {number} The width of the view.
   */
  place(shown) {
    const columns = new Map();
    let [column, taken] = [1, new Set()];
    for (const index of shown) {
      const step = this.recording.steps[index];
      const actor = Recording.actorOf(step);
      const isBarrier = !("message" in step);
      if (isBarrier || taken.has(actor) || columns.get(step.message.sentAt) === column)
        [column, taken] = [column + 1, new Set()];
      for (const lane of isBarrier ? this.lanes : [actor]) taken.add(lane);
      columns.set(index, column);
    }
    const room = (this.box.clientWidth / textScale() - NAME_WIDTH - 1) / (column + 1);
    const pitch = Math.max(narrowestColumn(), Math.min(WIDEST_COLUMN, room));
    for (const [index, number] of columns) this.places.set(index, Math.round(NAME_WIDTH + number * pitch));
    return Math.floor(NAME_WIDTH + (column + 1) * pitch);
  }

  /** @param {number} actor @returns {{y1: number, y2: number}} */
  level(actor) {
    const y = 18 + laneHeight() * this.lanes.indexOf(actor);
    return { y1: y, y2: y };
  }

  /**
   * Draws the bar of a barrier step, or the message line of a send step.
   * @param {number} index @param {number} height @returns {SVGElement[]}
   */
  drawLink(index, height) {
    const step = this.recording.steps[index];
    const x1 = this.places.get(index) ?? 0;
    if (!("message" in step)) {
      const label = shape("text", { x: x1 + 2, y: 9, class: "label" }, `${step.phase} barrier`);
      return [this.timedAt(index, shape("line", { class: "bar", x1, x2: x1, y1: 12, y2: height })), label];
    }
    if (step.event !== "send") return [];
    const { from, to, kind, state, receivedAt } = step.message;
    const [y1, y2] = [this.level(from).y1, this.level(to).y1];
    const x2 = this.places.get(receivedAt);
    if (x2 !== undefined)
      return [this.timedAt(index, shape("line", { class: `link ${kind} ${state}`, x1, y1, x2, y2 }))];
    if (!this.recording.hasEveryReceive) return [];
    const [x, y] = [x1 + 8, y2 + 7 * Math.sign(y1 - y2)];
    const outline = `M${x1} ${y1}L${x} ${y}m-3 -3l6 6m0 -6l-6 6`;
    return [this.timedAt(index, shape("path", { class: "link unread", d: outline }))];
  }

  /** @param {number} index @param {Relation | "plain"} relation @returns {SVGElement} */
  drawEvent(index, relation) {
    const step = this.recording.steps[index];
    const centre = `translate(${this.places.get(index)} ${this.level(Recording.actorOf(step)).y1})`;
    const target = shape("rect", {
      x: -narrowestColumn() / 2,
      y: -laneHeight() / 2,
      width: narrowestColumn(),
      height: laneHeight(),
    });
    const parts = [shape("title", {}, this.describe(step)), target, shape("path", { d: SHAPES[relation] })];
    const event = shape("g", { class: `event ${relation}`, transform: centre, "data-step": index }, ...parts);
    event.addEventListener("click", () => this.chooseStep(index));
    return this.timedAt(index, event);
  }

  /** @param {number} index @param {SVGElement} drawn @returns {SVGElement} */
  timedAt(index, drawn) {
    this.timed.push({ index, drawn });
    return drawn;
  }

  /** @param {number[]} shown @param {number} chosen @param {(index: number) => Relation} relation */
  explain(shown, chosen, relation) {
    const { steps } = this.recording;
    const count = (/** @type {Relation} */ wanted) => shown.filter((index) => relation(index) === wanted).length;
    const clockOf = (/** @type {Step} */ step) => ("clock" in step ? step.clock : 0);
    const isMisleading = (/** @type {number} */ index) =>
      relation(index) === "concurrent" && clockOf(steps[index]) < clockOf(steps[chosen]);
    const rest =
      this.recording.isFiltered() || !this.recording.hasEveryReceive
        ? "unknown, since not everything was traced"
        : `concurrent, though ${shown.filter(isMisleading).length} of those have a smaller clock`;
    setText(
      "relations",
      `◀ ${count("past")} in its past   ▶ ${count("future")} in its future   □ ${count("concurrent")} ${rest}`,
    );
  }
}

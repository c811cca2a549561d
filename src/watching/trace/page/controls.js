// The player: buttons, keys and the animation loop.
/* global Inspector, MessageList, Recording, Replay, SpaceTime, StageView, Status */
/* global chooseLayout, element, legendItems, listenForKeys, setText */

/** The speeds, in events per second. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000];
/** The default speed plays a generation in about this many seconds. */
const SECONDS_A_GENERATION = 12;

class Player {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.replay = new Replay(recording);
    const chooseStep = (/** @type {number} */ index) => this.chooseStep(index);
    this.status = new Status(this.replay);
    this.stage = new StageView(element("stage", HTMLCanvasElement), this.replay);
    this.inspector = new Inspector(this.replay);
    this.messages = new MessageList(this.replay, chooseStep);
    this.spaceTime = new SpaceTime(this.replay, (step) => this.status.describe(step), chooseStep);
    this.scrubber = element("scrubber", HTMLInputElement);
    this.speed = element("speed", HTMLSelectElement);
    this.follow = element("follow", HTMLInputElement);
    this.cellInput = element("cell", HTMLInputElement);
    /** The replay's position, with a fractional part while playing. */
    this.time = 0;
    /** The id of the requested animation frame, or null while paused. @type {number | null} */
    this.frame = null;
    /** @type {number | null} */
    this.selected = null;
    /** The step whose past and future are marked. @type {number | null} */
    this.chosenStep = null;
    /**
     * The generation that was listed when `chosenStep` was chosen. This generation stays listed until the position
     * moves.
     * @type {number | null}
     */
    this.heldGeneration = null;
  }

  start() {
    const { heading, steps, generationStops, traced } = this.recording;
    const facts = [
      heading.source,
      `${heading.width}x${heading.height}`,
      `${heading.edges} edges`,
      heading.rule,
      heading.engine,
    ];
    if (traced.size > 0) facts.push(`${traced.size} traced ${traced.size === 1 ? "cell" : "cells"}`);
    setText("about", [...facts, ...heading.comments].join(" · "));
    document.title = `threadlife: ${heading.source}`;
    element("legend", HTMLElement).append(...legendItems(this.recording));
    // Reserve the width of the longest position text, so that the layout does not shift as the number grows.
    element("position", HTMLElement).style.minWidth = `${this.status.describePosition(steps.length).length}ch`;

    const wanted = steps.length / Math.max(1, generationStops.length - 1) / SECONDS_A_GENERATION;
    this.speed.append(
      ...SPEEDS.map(
        (speed) => new Option(`${speed.toLocaleString("en")} ${speed === 1 ? "event" : "events"}/s`, String(speed)),
      ),
    );
    this.speed.value = String(SPEEDS.find((speed) => speed >= wanted) ?? SPEEDS.at(-1));
    this.scrubber.max = String(steps.length);
    if (this.recording.isBarrierFree)
      document.querySelectorAll(".barrier").forEach((bar) => bar.toggleAttribute("hidden"));
    this.listen();
    chooseLayout();
    addEventListener("resize", chooseLayout);
    // The Play button grows with the text, so watching the button detects a change of text size.
    new ResizeObserver(() => requestAnimationFrame(chooseLayout)).observe(element("play", HTMLElement));
    new ResizeObserver(() => {
      this.stage.resize();
      this.render();
    }).observe(this.stage.canvas);
    this.select(traced.values().next().value ?? null);
  }

  listen() {
    const { phaseStops, generationStops } = this.recording;
    /** @type {Record<string, () => void>} */
    const buttons = {
      play: () => (this.frame === null ? this.play() : this.goTo(this.replay.position)),
      "message-back": () => this.stepMessage(-1),
      "message-next": () => this.stepMessage(1),
      "phase-back": () => this.stepTo(phaseStops, -1),
      "phase-next": () => this.stepTo(phaseStops, 1),
      "generation-back": () => this.stepTo(generationStops, -1),
      "generation-next": () => this.stepTo(generationStops, 1),
    };
    for (const [id, action] of Object.entries(buttons)) element(id, HTMLElement).addEventListener("click", action);

    const changeSpeed = (/** @type {number} */ by) => () => {
      this.speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.speed.selectedIndex + by));
    };
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      " ": buttons.play,
      "+": changeSpeed(1),
      "=": changeSpeed(1),
      "-": changeSpeed(-1),
      ArrowLeft: buttons["message-back"],
      ArrowRight: buttons["message-next"],
      ArrowUp: buttons["phase-back"],
      ArrowDown: buttons["phase-next"],
      PageUp: buttons["generation-back"],
      PageDown: buttons["generation-next"],
      Home: () => this.goTo(0),
      End: () => this.goTo(Infinity),
      Escape: () => this.select(null),
    };
    listenForKeys(keys);

    this.scrubber.addEventListener("input", () => this.goTo(Number(this.scrubber.value)));
    this.follow.addEventListener("change", () => this.render());
    this.stage.canvas.addEventListener("click", (event) =>
      this.select(this.stage.cellAt(event.offsetX, event.offsetY)),
    );
    this.cellInput.addEventListener("change", () => this.readCellInput());
  }

  readCellInput() {
    const { width, height } = this.recording.heading;
    const text = this.cellInput.value.trim();
    const found = /^(\d+)\s*[,\s]\s*(\d+)$/.exec(text) ?? /^cell-(\d+)-(\d+)$/.exec(text);
    const [row, column] = [Number(found?.[1]), Number(found?.[2])];
    if (text === "" || (row < height && column < width)) {
      this.select(text === "" ? null : row * width + column);
      return this.cellInput.blur();
    }
    const problem = found ? "is off the board" : "is not a cell";
    this.complain(`"${text}" ${problem}. Give row,column, from 0,0 to ${height - 1},${width - 1}.`);
  }

  /** Shows an error about the text in the Cell box. @param {string} problem An empty string clears the error. */
  complain(problem) {
    setText("cell-error", problem);
    this.cellInput.setAttribute("aria-invalid", String(problem !== ""));
  }

  play() {
    const { replay } = this;
    this.time = replay.position === this.recording.steps.length ? 0 : replay.position;
    [this.chosenStep, this.heldGeneration] = [null, null];
    let before = performance.now();
    const advance = (/** @type {number} */ now) => {
      // Limit the time step. A hidden tab gets no frames, and the replay must not leap ahead when the tab is shown
      // again.
      const seconds = Math.max(0, Math.min(0.1, (now - before) / 1000));
      before = now;
      this.time += seconds * Number(this.speed.value);
      if (this.time >= this.recording.steps.length) return this.goTo(Infinity);
      replay.seek(Math.floor(this.time));
      this.frame = requestAnimationFrame(advance);
      this.render();
    };
    this.frame = requestAnimationFrame(advance);
    setText("play", "Pause");
  }

  /** @returns {number} */
  listedGeneration() {
    return this.heldGeneration ?? this.replay.generationOf(this.selected);
  }

  /**
   * Moves to just after step `index`, and marks that step's past and future. The listed generation stays the same, even
   * if the cell is in another generation at that step.
   * @param {number} index
   */
  chooseStep(index) {
    this.goTo(index + 1, { step: index, generation: this.listedGeneration() });
  }

  /**
   * Pauses the replay, and moves to `position`.
   * @param {number} position
   * @param {{step: number, generation: number}} [chosen] If omitted, the marks of past and future are removed.
   */
  goTo(position, chosen) {
    [this.chosenStep, this.heldGeneration] = [chosen?.step ?? null, chosen?.generation ?? null];
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    this.replay.seek(position);
    this.time = this.replay.position;
    this.render();
  }

  /** @returns {number | null} */
  followed() {
    return this.follow.checked ? this.selected : null;
  }

  /** Moves to just after the next or the previous send or receive. @param {1 | -1} direction */
  stepMessage(direction) {
    const { replay } = this;
    const cell = this.followed();
    const isStop = (/** @type {Step} */ step) =>
      "message" in step && (cell === null || Recording.actorOf(step) === cell);
    let position = replay.position + direction;
    while (position > 0 && position < this.recording.steps.length && !isStop(this.recording.steps[position - 1]))
      position += direction;
    this.goTo(position);
  }

  /** @param {number[]} stops @param {1 | -1} direction */
  stepTo(stops, direction) {
    const { position } = this.replay;
    this.goTo(
      (direction > 0 ? stops.find((stop) => stop > position) : stops.findLast((stop) => stop < position)) ?? position,
    );
  }

  /** @param {number | null} cell */
  select(cell) {
    [this.selected, this.chosenStep, this.heldGeneration] = [cell, null, null];
    this.complain("");
    this.cellInput.value = cell === null ? "" : this.recording.name(cell).slice("cell-".length).replace("-", ",");
    this.render();
  }

  render() {
    const { replay } = this;
    const step = this.recording.steps[replay.position - 1];
    const isPaused = this.frame === null;
    const isReadable = isPaused || Number(this.speed.value) <= 30;
    const pointedAt = isReadable && step && "message" in step ? step.message : null;
    this.stage.draw({ time: this.time, selected: this.selected, only: this.followed(), pointedAt });

    this.status.render(isReadable);
    this.scrubber.value = String(replay.position);
    if (isPaused) {
      setText("play", "Play");
      setText("board-text", replay.boardText());
    }
    this.inspector.render(this.selected, isReadable);
    this.messages.render(this.selected, this.listedGeneration());
    this.spaceTime.render(this.selected, this.listedGeneration(), this.chosenStep);
  }
}

const player = new Player(new Recording(JSON.parse(element("trace", HTMLScriptElement).text)));
player.start();

// The player: buttons, keys, the side panel and the animation loop. Text from the trace is only ever set as text.
/* global Replay, StageView, legendItems */

/** Events a second. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000];
/** The default speed plays a generation in about this long. */
const SECONDS_A_GENERATION = 12;

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id @param {string} text */
function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

class Player {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.stage = new StageView(element("stage", HTMLCanvasElement), replay);
    this.scrubber = element("scrubber", HTMLInputElement);
    this.speed = element("speed", HTMLSelectElement);
    this.follow = element("follow", HTMLInputElement);
    this.cellInput = element("cell", HTMLInputElement);
    /** The position, with a fraction while playing. */
    this.time = 0;
    /** The animation frame that has been asked for, while playing. @type {number | null} */
    this.frame = null;
    /** @type {number | null} */
    this.selected = null;
    /** The selected cell's steps in the generation shown. @type {{index: number, button: HTMLButtonElement}[]} */
    this.listed = [];
    this.listedFor = "";
  }

  start() {
    const { heading, steps, generationStops, traced } = this.replay;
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
    const hasMutants = steps.some((step) => "rows" in step && step.rows?.some((row) => /[CM]/.test(row)));
    element("legend", HTMLElement).append(...legendItems(hasMutants));

    const wanted = steps.length / Math.max(1, generationStops.length - 1) / SECONDS_A_GENERATION;
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed.toLocaleString("en")} events/s`, String(speed))));
    this.speed.value = String(SPEEDS.find((speed) => speed >= wanted) ?? SPEEDS.at(-1));
    this.scrubber.max = String(steps.length);
    this.listen();
    new ResizeObserver(() => {
      this.stage.resize();
      this.render();
    }).observe(this.stage.canvas);
    this.select(traced.values().next().value ?? null);
  }

  listen() {
    const { phaseStops, generationStops, heading } = this.replay;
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
    document.addEventListener("keydown", (event) => {
      const action = keys[event.key];
      const isTaken = event.target === this.cellInput || (event.target === this.follow && event.key === " ");
      if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });

    this.scrubber.addEventListener("input", () => this.goTo(Number(this.scrubber.value)));
    this.follow.addEventListener("change", () => this.render());
    this.stage.canvas.addEventListener("click", (event) =>
      this.select(this.stage.cellAt(event.offsetX, event.offsetY)),
    );
    this.cellInput.addEventListener("change", () => {
      const [row, column] = (this.cellInput.value.match(/\d+/g) ?? []).map(Number);
      this.select(row < heading.height && column < heading.width ? row * heading.width + column : null);
      this.cellInput.blur();
    });
  }

  play() {
    const { replay } = this;
    this.time = replay.position === replay.steps.length ? 0 : replay.position;
    let before = performance.now();
    const advance = (/** @type {number} */ now) => {
      // A hidden tab gets no frames, and must not leap ahead when it comes back.
      const seconds = Math.max(0, Math.min(0.1, (now - before) / 1000));
      before = now;
      this.time += seconds * Number(this.speed.value);
      if (this.time >= replay.steps.length) return this.goTo(Infinity);
      replay.seek(Math.floor(this.time));
      this.frame = requestAnimationFrame(advance);
      this.render();
    };
    this.frame = requestAnimationFrame(advance);
    setText("play", "Pause");
  }

  /** Also pauses. @param {number} position */
  goTo(position) {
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

  /** To just after the next or the previous send or receive. @param {1 | -1} direction */
  stepMessage(direction) {
    const { replay } = this;
    const cell = this.followed();
    const isStop = (/** @type {Step} */ step) => (cell === null ? "message" in step : replay.isOwnStep(step, cell));
    let position = replay.position + direction;
    while (position > 0 && position < replay.steps.length && !isStop(replay.steps[position - 1])) position += direction;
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
    this.selected = cell;
    this.cellInput.value = cell === null ? "" : this.replay.name(cell).slice("cell-".length).replace("-", ",");
    this.render();
  }

  render() {
    const { replay } = this;
    const step = replay.steps[replay.position - 1];
    const isPaused = this.frame === null;
    const isReadable = isPaused || Number(this.speed.value) <= 30;
    const pointedAt = isReadable && step && "message" in step ? step.message : null;
    this.stage.draw({ time: this.time, selected: this.selected, only: this.followed(), pointedAt });

    const phase = replay.phase ? `: ${replay.phase} phase` : "";
    setText("moment", replay.steps.length > 0 ? `Generation ${replay.generation}${phase}` : "No generation was traced");
    for (const name of ["count", "commit"]) {
      const { arrived, last } = replay.barrier(replay.generation, name);
      Object.assign(element(`${name}-barrier`, HTMLProgressElement), { max: replay.cells.length, value: arrived });
      const whose = replay.traced.size > 0 ? `${replay.traced.size} traced` : replay.cells.length;
      setText(`${name}-text`, last ? `open; last was ${last}` : `${arrived} of ${whose} answered`);
    }
    setText("event", isReadable ? this.describe(step) : `${replay.inFlight.size} messages on their way`);
    const isCutShort = !replay.isComplete && replay.position === replay.steps.length;
    setText("note", isCutShort ? "The run was cut short here." : replay.note);
    setText("position", `event ${replay.position.toLocaleString("en")} of ${replay.steps.length.toLocaleString("en")}`);
    this.scrubber.value = String(replay.position);
    if (isPaused) {
      setText("play", "Play");
      setText("board-text", replay.boardText());
    }
    this.renderInspector();
  }

  /** @param {Step | undefined} step @returns {string} */
  describe(step) {
    if (!step) return "Press Play or Space, or step with the arrow keys.";
    if ("message" in step) {
      const [from, to] = [step.message.from, step.message.to].map((actor) => this.replay.name(actor));
      const who = step.event === "send" ? `${from} sends to ${to}` : `${to} receives from ${from}`;
      return `${who} (clock ${step.clock})\n${step.message.text}`;
    }
    /** @type {Record<string, string | undefined>} */
    const texts = {
      phase: `The coordinator begins the ${step.phase} phase.`,
      barrier: `Every cell has answered, so the ${step.phase} barrier opens.`,
      collected: `Board ${step.generation} is collected.`,
    };
    return texts[step.event] ?? "";
  }

  renderInspector() {
    const { replay, selected } = this;
    const key = `${selected} ${replay.generation}`;
    if (key !== this.listedFor) {
      this.listedFor = key;
      this.listMessages();
    }
    const latest = this.listed.findLast(({ index }) => index < replay.position);
    for (const entry of this.listed) {
      const look = entry === latest ? "latest" : entry.index < replay.position ? "" : "later";
      if (entry.button.className === look) continue;
      entry.button.className = look;
      const list = element("messages", HTMLElement);
      if (entry === latest) list.scrollTop = entry.button.offsetTop - list.clientHeight / 2;
    }
  }

  listMessages() {
    const { replay, selected } = this;
    let verdict = "Click a cell to see its messages, and why it lived or died.";
    this.listed = [];
    if (selected !== null) {
      verdict = replay.isTraced(selected) ? "It did not commit in this generation." : "This cell was not traced.";
      replay.steps.forEach((step, index) => {
        if (step.generation !== replay.generation || !replay.isOwnStep(step, selected)) return;
        const { from, to, kind, text } = step.message;
        const button = document.createElement("button");
        button.textContent =
          step.event === "send" ? `→ to ${replay.name(to)}: ${text}` : `← from ${replay.name(from)}: ${text}`;
        button.addEventListener("click", () => this.goTo(index + 1));
        this.listed.push({ index, button });
        if (kind === "committed") verdict = `In generation ${step.generation}: ${text.replace("committed ", "")}`;
      });
    }
    setText("verdict", verdict);
    element("messages", HTMLElement).replaceChildren(
      ...this.listed.map(({ button }) => {
        const item = document.createElement("li");
        item.append(button);
        return item;
      }),
    );
  }
}

new Player(new Replay(JSON.parse(element("trace", HTMLScriptElement).text))).start();

// The status text of the replay: the generation and phase, the barriers and the latest event.
/* global element, setText */
/* exported Status */

class Status {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.recording = replay.recording;
  }

  /** @param {boolean} isReadable False while the replay is too fast to read. */
  render(isReadable) {
    const { replay, recording } = this;
    setText("moment", this.describeMoment());
    this.renderBarrier("count");
    this.renderBarrier("commit");
    const step = recording.steps[replay.position - 1];
    setText("event", isReadable ? this.describe(step) : `${replay.inFlight.size} messages on their way`);
    const isCutShort = !recording.isComplete && replay.position === recording.steps.length;
    setText("note", isCutShort ? "The run was cut short here." : replay.note);
    setText("position", this.describePosition(replay.position));
  }

  /** @returns {string} */
  describeMoment() {
    const { generation, phase, cells } = this.replay;
    if (this.recording.steps.length === 0) return "The start; no generation was traced";
    if (!this.recording.isBarrierFree) return `Generation ${generation}${phase ? `: ${phase} phase` : ""}`;
    const boards = cells.filter((cell) => cell.stage === "free").map((cell) => cell.board);
    const [least, most] = [Math.min(...boards), Math.max(...boards)];
    return `No barriers: ${this.recording.isFiltered() ? "traced " : ""}cells at ${least === most ? `board ${least}` : `boards ${least} to ${most}`}`;
  }

  /** @param {string} phase */
  renderBarrier(phase) {
    const cells = this.recording.traced.size || this.replay.cells.length;
    // With no commit barrier, cells may still be committing the previous generation.
    const earlier = this.replay.barrier(this.replay.generation - 1, phase);
    const isBehind =
      phase === "commit" && this.recording.generations.has(this.replay.generation - 1) && earlier.answered < cells;
    const { answered, read, last } = isBehind ? earlier : this.replay.barrier(this.replay.generation, phase);
    Object.assign(element(`${phase}-barrier`, HTMLProgressElement), { max: cells, value: answered });
    let text = `${answered} of ${cells}${this.recording.isFiltered() ? " traced" : ""} answered`;
    if (isBehind) text += ` for generation ${this.replay.generation - 1}; no one waits`;
    else if (read < answered) text += `; coordinator has read ${read}`;
    else if (answered === cells && this.recording.isFiltered()) text += "; waits for the rest";
    setText(`${phase}-text`, last ? `open; last was ${last}` : text);
  }

  /**
   * Summarises the lab's finding. The full note is in the inspector, which may be out of view in a small window.
   * @returns {string}
   */
  describeFailure() {
    const { finding, blockedSends, cells } = this.replay;
    const blocked =
      blockedSends.size > 0 ? `${blockedSends.size} of the ${cells.length} cells are blocked in a send.` : "";
    return [finding ? `The lab reports: ${finding.kind}.` : "", blocked].join(" ").trim();
  }

  /** @param {number} position @returns {string} */
  describePosition(position) {
    return `event ${position.toLocaleString("en")} of ${this.recording.steps.length.toLocaleString("en")}`;
  }

  /** @param {Step | undefined} step @returns {string} */
  describe(step) {
    if (!step) return this.recording.steps.length === 0 ? "" : "Press Play or Space, or step with the arrow keys.";
    if ("message" in step) {
      const [from, to] = [step.message.from, step.message.to].map((actor) => this.recording.name(actor));
      const who = step.event === "send" ? `${from} sends to ${to}` : `${to} receives from ${from}`;
      return `${who}\n${step.message.text} (#${step.message.id}, clock ${step.clock})`;
    }
    /** @type {Record<string, string | undefined>} */
    const texts = {
      phase: `The coordinator begins the ${step.phase} phase.`,
      barrier: `The coordinator has read every answer, so the ${step.phase} barrier opens.`,
      note: step.text?.startsWith("order:") ? `The coordinator gives one ${step.text}.` : this.describeFailure(),
      collected: `Board ${step.generation} is collected.`,
    };
    return texts[step.event] ?? "";
  }
}

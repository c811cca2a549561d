// The list of the chosen cell's messages in a generation. The Tab key stops only once in the whole list.
/* global Recording, element */
/* exported MessageList */

class MessageList {
  /** @param {Replay} replay @param {(index: number) => void} chooseStep */
  constructor(replay, chooseStep) {
    this.replay = replay;
    this.recording = replay.recording;
    this.chooseStep = chooseStep;
    this.list = element("messages", HTMLElement);
    /** @type {{index: number, button: HTMLButtonElement}[]} */
    this.listed = [];
    this.listedFor = "";
    this.list.addEventListener("keydown", (event) => this.press(event));
    this.list.addEventListener("focusin", ({ target }) => {
      if (target !== this.list) this.makeTabStop(target);
    });
  }

  /** @param {number | null} cell @param {number} generation */
  render(cell, generation) {
    const { position } = this.replay;
    const key = `${cell} ${generation}`;
    if (key !== this.listedFor) {
      this.listedFor = key;
      this.listMessages(cell, generation);
    }
    const latest = this.listed.findLast(({ index }) => index < position);
    for (const entry of this.listed) {
      const look = entry === latest ? "latest" : entry.index < position ? "" : "later";
      if (entry.button.className === look) continue;
      entry.button.className = look;
      if (entry === latest) this.bringIntoView(entry.button);
    }
    if (!this.list.contains(document.activeElement)) this.makeTabStop((latest ?? this.listed[0])?.button);
  }

  /** @param {EventTarget | null | undefined} wanted */
  makeTabStop(wanted) {
    for (const { button } of this.listed) button.tabIndex = button === wanted ? 0 : -1;
  }

  /**
   * Moves the focus along the list for the arrow, page, Home and End keys. The list scrolls with the focus.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const current = this.listed.findIndex(({ button }) => button === event.target);
    if (this.listed.length === 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const rows = Math.max(1, Math.floor(this.list.clientHeight / this.listed[0].button.offsetHeight));
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -rows, PageDown: rows, Home: -Infinity, End: Infinity };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    this.listed[Math.max(0, Math.min(this.listed.length - 1, current + move))].button.focus();
  }

  /**
   * Scrolls `button` into view, unless the pointer is over the list, where the user may be about to click.
   * @param {HTMLElement} button
   */
  bringIntoView(button) {
    const { list } = this;
    const top = button.offsetTop - list.scrollTop;
    const isInView = top + button.offsetHeight > 0 && top < list.clientHeight - button.offsetHeight / 2;
    if (!isInView && !list.matches(":hover")) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }

  /** @param {number | null} cell @param {number} generation */
  listMessages(cell, generation) {
    const { recording } = this;
    this.listed = [];
    for (const index of cell === null ? [] : recording.ownSteps(cell, generation)) {
      const step = /** @type {Transfer} */ (recording.steps[index]);
      const button = document.createElement("button");
      button.textContent = this.describe(step);
      button.addEventListener("click", () => this.chooseStep(index));
      this.listed.push({ index, button });
    }
    const items = this.listed.map(({ button }) => {
      const item = document.createElement("li");
      item.append(button);
      return item;
    });
    this.list.replaceChildren(...items);
  }

  /** @param {Transfer} step @returns {string} */
  describe({ event, message }) {
    const { from, to, direction, text, isLost, receivedAt } = message;
    const name = (/** @type {number} */ actor, /** @type {string} */ side) =>
      this.recording.name(actor) + (direction ? ` (its ${side})` : "");
    if (event === "receive") return `← from ${name(from, direction)}: ${text}`;
    const isUnread = receivedAt === Infinity && this.recording.hasEveryReceive;
    const fate = isLost ? ", LOST" : isUnread ? ", never read" : "";
    return `→ to ${name(to, Recording.opposite(direction))}: ${text}${fate}`;
  }
}

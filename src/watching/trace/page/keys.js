// Decides where a key press goes: to the focused control, to the browser for scrolling, or to the replay.
/* global isFlowing */
/* exported listenForKeys */

/** The keys that a focused control needs for itself. @type {Record<string, RegExp | undefined>} */
const OWN_KEYS = {
  submit: /^ $/,
  checkbox: /^ $/,
  "select-one": /^( |Arrow|Page|Home|End|Escape)/,
  text: /^/,
};

const SCROLL_KEYS = /^(ArrowUp|ArrowDown|Page|Home|End)/;

/** @param {Record<string, (() => void) | undefined>} actions The replay's action for each key. */
function listenForKeys(actions) {
  /** The control that has the focus only because it was clicked. @type {EventTarget | null} */
  let clicked = null;
  document.addEventListener("pointerup", (event) => {
    const target = /** @type {Element} */ (event.target);
    clicked = target.closest("label")?.control ?? target.closest("button");
  });
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    if (event.key === "Tab") clicked = null;
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;

    const isPressable = ["submit", "checkbox"].includes(target.type);
    // After a click, and in the list of messages, Space controls the replay. Removing the focus keeps Space from also
    // pressing the button.
    const isForTheReplay = target === clicked || target.closest("#messages") !== null;
    if (event.key === " " && isPressable && isForTheReplay) target.blur();
    else if (OWN_KEYS[target.type]?.test(event.key)) return;
    if (SCROLL_KEYS.test(event.key) && (isFlowing() || target.closest("#inspector"))) return;
    event.preventDefault();
    action();
  });
}

// The happens-before relation. A step happens before another step if a chain of messages leads from the first to the
// second.
/* global Recording */
/* exported relationsTo */

/** @typedef {"past" | "future" | "concurrent" | "chosen"} Relation */

/**
 * Returns a function that gives the relation of each step from `first` to `last` to the step `chosen`. No chain between
 * two of those steps leaves the range, since no receive is recorded before its send.
 * @param {Step[]} steps @param {number} chosen @param {number} first @param {number} last
 * @returns {(index: number) => Relation}
 */
function relationsTo(steps, chosen, first, last) {
  const past = linkedSteps(steps, chosen, first);
  const future = linkedSteps(steps, chosen, last);
  return (index) => {
    if (index === chosen) return "chosen";
    if (past.has(index)) return "past";
    return future.has(index) ? "future" : "concurrent";
  };
}

/**
 * Returns the steps that a chain of messages links to `start`, searching forwards or backwards as far as `end`.
 * @param {Step[]} steps @param {number} start @param {number} end @returns {Set<number>}
 */
function linkedSteps(steps, start, end) {
  const direction = end < start ? -1 : 1;
  const linked = new Set([start]);
  const reached = new Set([Recording.actorOf(steps[start])]);
  for (let index = start + direction; direction * (end - index) >= 0; index += direction) {
    const step = steps[index];
    const isOtherEnd = "message" in step && (linked.has(step.message.sentAt) || linked.has(step.message.receivedAt));
    if (isOtherEnd) reached.add(Recording.actorOf(step));
    if (reached.has(Recording.actorOf(step))) linked.add(index);
  }
  return linked;
}

// What the page shows of a run's causes and failures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, pixels } from "./browser.js";

const [RED, ORANGE, PIP] = ["#c4161c", "#d55e00", "#b455e0"];
const cell = (row, column) => [row, column, row + 1, column + 1];
const words = (text) => text.split(" ");

test("untraced cells are marked, and the barrier opens over a board that existed", async (context) => {
  const { page, text } = await open(context, ...words("--pattern blinker -g 4 --trace-cell 9,10"));
  await page.locator("#scrubber").fill("44");
  assert.match(await text("commit-text"), /^1 of 1 traced answered; waits for the rest/);
  assert.equal(await page.evaluate(() => document.getElementById("commit-barrier").position), 1);
  await page.locator("#scrubber").fill("45");
  assert.match(await text("commit-text"), /^open/);
  assert.equal((await text("board-text")).match(/X/g).length, 3);
  assert.match(await text("legend"), /not traced/);
  assert.ok((await pixels(page, "#c9ccd1", cell(3, 3))) > 0);
});

test("on a torus, a state leaves by one edge and enters by the other", async (context) => {
  const { page, choose } = await open(context, ...words("--random 0.35 --seed 1 --size 10x10 --edges torus"));
  await choose("0,4");
  await page.check("#follow");
  await page.locator("#messages button", { hasText: "to cell-9-4" }).click();
  assert.ok((await pixels(page, ORANGE, [-0.45, 4, -0.1, 5])) > 0);
  assert.ok((await pixels(page, ORANGE, [10.1, 4, 10.45, 5])) > 0);
  assert.equal(await pixels(page, ORANGE, [3, 0, 7, 10]), 0);
});

test("a deadlock shows its cycle, the blocked send and the full inbox", async (context) => {
  const { page, text, choose } = await open(context, ...words("lab small-mailbox --seed 2 --capacity 2"));
  await page.keyboard.press("End");
  await choose("0,1");
  assert.match(await text("waiting"), /^Blocked: its send to cell-0-2/);
  assert.match(await text("inbox"), /full, with 2 unread/);
  assert.match(await text("messages"), /to cell-0-0 \(its W\): state live, never read/);
  for (const place of [cell(0, 1), cell(0, 2), cell(1, 1)]) assert.ok((await pixels(page, RED, place)) > 100);
  assert.equal(await pixels(page, RED, cell(3, 3)), 0);
  assert.ok((await pixels(page, PIP, cell(2, 1))) > 1.5 * (await pixels(page, PIP, cell(3, 0))));
  assert.equal(await pixels(page, PIP, cell(3, 3)), 0);
});

test("a cell that failed is marked, and the states that never came are named", async (context) => {
  const cases = [
    ["lab no-count-barrier --seed 3", [0, 1], /cell-0-0 \(W, unread\), cell-0-2 \(E, never sent\).*cell-1-2/],
    ["lab lost-message --seed 2", [2, 3], /^It never got the state of cell-3-2 \(SW, lost\)\.$/],
  ];
  for (const [command, place, named] of cases) {
    const { page, text, choose } = await open(context, ...words(command));
    await page.keyboard.press("End");
    await choose(place.join(","));
    assert.match(await text("verdict"), /^It failed here/);
    assert.match(await text("waiting"), named);
    assert.ok((await pixels(page, RED, cell(...place))) > 100);
    assert.equal(await pixels(page, RED, cell(3, 0)), 0);
  }
});

test("a shut barrier says what the coordinator has yet to read", async (context) => {
  const { page, text } = await open(context, ...words("lab slow-cell --seed 2"));
  const lastAnswer = await page.evaluate(() =>
    window.eval("player").recording.steps.findIndex((step) => step.event === "barrier"),
  );
  await page.locator("#scrubber").fill(String(lastAnswer - 1));
  assert.equal(await text("count-text"), "16 of 16 answered; coordinator has read 15");
});

test("a click on an event marks its past and its future as vector clocks do", async (context) => {
  const { page, text, choose } = await open(context, ...words("lab no-commit-barrier --seed 2"));
  await choose("1,1");
  const steps = await page.evaluate(() => window.eval("player").recording.steps);
  const [clocks, vectors] = [{}, []];
  const actorOf = ({ event, message }) => (message ? message[event === "send" ? "from" : "to"] : -1);
  for (const step of steps) {
    const own = { ...clocks[actorOf(step)] };
    const sent = step.event === "receive" ? vectors[step.message.sentAt] : {};
    for (const [actor, time] of Object.entries(sent)) own[actor] = Math.max(time, own[actor] ?? 0);
    own[actorOf(step)] = (own[actorOf(step)] ?? 0) + 1;
    vectors.push((clocks[actorOf(step)] = own));
  }
  const isBefore = (a, b) => vectors[a][actorOf(steps[a])] <= (vectors[b][actorOf(steps[a])] ?? 0);

  const events = page.locator("#spacetime .event");
  const seen = new Set();
  for (const number of [12, 40, 70]) {
    const chosen = Number(await events.nth(number).getAttribute("data-step"));
    await events.nth(number).click();
    assert.match(await text("position"), new RegExp(`^event ${chosen + 1} `));
    for (const [index, look] of await events.evaluateAll((all) =>
      all.map((it) => [it.dataset.step, it.classList[1]]),
    )) {
      const order = isBefore(index, chosen) ? "past" : isBefore(chosen, index) ? "future" : "concurrent";
      assert.equal(look, Number(index) === chosen ? "chosen" : order);
      seen.add(look);
    }
  }
  assert.equal(seen.size, 4);
});

test("without barriers, each cell shows its own generation", async (context) => {
  const { page, text, choose } = await open(context, ...words("lab slow-cell --seed 2 --fixed --size 8x8 -g 4"));
  await page.locator("#scrubber").fill("2000");
  assert.match(await text("moment"), /^No barriers: cells at boards 0 to [34]$/);
  assert.ok((await pixels(page, "#cfe3f5", [0, 0, 8, 8])) > 1000);
  await page.keyboard.press("End");
  await choose("0,0");
  assert.equal(await text("moment"), "No barriers: cells at board 4");
  assert.match(await text("messages"), /to coordinator: done/);
});

test("a barrier-free run plays to the printed board", async (context) => {
  const { page, board, text } = await open(context, ...words("--engine barrier-free --size 8x8 --edges torus -g 80"));
  await page.keyboard.press("End");
  assert.equal(await text("board-text"), board);
});

test("without barriers, cells that were not traced look unknown", async (context) => {
  const command = "--engine barrier-free --pattern blinker --size 7x7 -g 5 --trace-cell 2,3";
  const { page, board, text } = await open(context, ...words(command));
  await page.locator("#scrubber").fill("40");
  assert.match(await text("board-text"), /^(\?{7}\n){2}\?{3}[XO]\?{3}(\n\?{7}){4}$/);
  await page.keyboard.press("End");
  assert.equal(await text("board-text"), board);
  assert.equal(await text("verdict"), "In generation 5 it ended live (was dead, 3 live neighbours: born).");
});

test("without barriers, a click on any event chooses it", async (context) => {
  const command = "--engine barrier-free --random 0.35 --seed 1 --size 10x10 -g 8";
  const { page, choose } = await open(context, ...words(command));
  await page.locator("#scrubber").fill("5000");
  await choose("5,5");
  const shown = () => page.locator("#spacetime .event").evaluateAll((all) => all.map((it) => it.dataset.step));
  const steps = await shown();
  assert.ok(steps.length >= 80);
  for (const step of steps) {
    await page.click(`#spacetime [data-step="${step}"]`);
    assert.equal(await page.getAttribute("#spacetime .chosen", "data-step"), step);
  }
  assert.deepEqual(await shown(), steps);
});

test("while two generations overlap, a cell shows the fate of the one that it is in", async (context) => {
  const { page, text, choose } = await open(context, ...words("lab no-commit-barrier --seed 3"));
  const steps = await page.evaluate(() => window.eval("player").recording.steps);
  const committed = steps.findIndex(({ message }) => message?.kind === "committed" && message.from === 10);
  await choose("2,2");
  await page.locator("#scrubber").fill(String(committed));
  assert.match(await text("moment"), /^Generation 2/);
  assert.match(await text("verdict"), /^In generation 1 /);
});

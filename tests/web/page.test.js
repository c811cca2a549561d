import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "./browser.js";
import { folder } from "./threadlife.js";

/** The board as the canvas shows it, read from a pixel in each cell. */
function paintedBoard() {
  const view = window.eval("player").stage;
  const { data, width } = view.pen.getImageData(0, 0, view.canvas.width, view.canvas.height);
  const letter = (cell) => {
    const { x, y } = view.centre(cell);
    const pixel = Math.round(y - 0.3 * view.pitch) * width + Math.round(x - 0.25 * view.pitch);
    return data[4 * pixel] < 128 ? "X" : "O";
  };
  const row = (_, number) => Array.from({ length: 20 }, (_, column) => letter(20 * number + column)).join("");
  return Array.from({ length: 20 }, row).join("\n");
}

test("the default run plays to the printed board", async (context) => {
  const { page, board, text } = await open(context);
  assert.notEqual(await text("board-text"), board);
  await page.selectOption("#speed", "30000");
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("scrubber").value === "91340");
  assert.equal(await text("board-text"), board);
  assert.equal(await page.evaluate(paintedBoard), board);
});

test("keys, buttons and the scrubber step by message, phase and generation", async (context) => {
  const { page, text } = await open(context, "--pattern", "blinker", "--size", "3x3", "-g", "2", "--engine", "pool");
  await page.keyboard.press("ArrowRight");
  assert.match(await text("event"), /^coordinator sends to cell-0-0/);
  await page.keyboard.press("ArrowDown");
  assert.match(await text("count-text"), /^open; last was cell-/);
  assert.equal(await text("commit-text"), "0 of 9 answered");
  assert.equal(await text("board-text"), "OOO\nXXX\nOOO");
  await page.click("#generation-next");
  assert.equal(await text("board-text"), "OXO\nOXO\nOXO");
  await page.keyboard.press("End");
  assert.equal(await text("moment"), "Generation 2: commit phase");
  await page.click("#phase-back");
  assert.equal(await text("moment"), "Generation 2: count phase");
  await page.locator("#scrubber").fill("0");
  assert.equal(await text("board-text"), "OOO\nXXX\nOOO");
});

test("clicking a cell lists its messages and why it lived", async (context) => {
  const { page, text } = await open(context, "--pattern", "blinker", "--size", "3x3", "-g", "1");
  await page.click("#stage");
  assert.equal(await page.inputValue("#cell"), "1,1");
  assert.equal(await page.locator("#messages li").count(), 20);
  assert.equal(await text("verdict"), "In generation 1 it will commit live (still live, 2 live neighbours: survives).");
});

test("a trace of one cell among mutants ends on the printed board", async (context) => {
  const words = ["--random", "0.4", "--mutate", "0.1", "--seed", "3", "--trace-cell", "4,4"];
  const { page, board, text } = await open(context, ...words);
  await page.keyboard.press("End");
  assert.match(board, /C/);
  assert.equal(await text("board-text"), board);
  assert.match(await text("legend"), /cancer.*macrophage/);
});

test("a lab's race can be replayed", async (context) => {
  const { page, text } = await open(context, "lab", "no-count-barrier", "--seed", "2");
  await page.keyboard.press("End");
  assert.match(await text("note"), /^race: cell-/);
});

test("names and comments stay text", async (context) => {
  const [name, comment] = ["<img src=x onerror=alert(1)>{{script}}.rle", "</script><!--<script>alert(1)</script>"];
  writeFileSync(join(folder, name), `#C ${comment}\nx = 3, y = 1\n3o!`);
  const { page, text } = await open(context, join(folder, name), "-g", "1");
  const about = await text("about");
  assert.ok(about.includes(name) && about.includes(comment), about);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(!(await page.content()).includes(folder), "a page that gets shared names no folder");
});

test("a run of no generations shows its board", async (context) => {
  const { page, board } = await open(context, "-g", "0");
  await page.waitForFunction(() => window.eval("player").stage.pitch > 1);
  assert.equal(await page.evaluate(paintedBoard), board);
});

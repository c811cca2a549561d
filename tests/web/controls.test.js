// The page's controls, on screens of several sizes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./browser.js";

test("the buttons stay where they are as the counter grows", async (context) => {
  const { page, text } = await open(context);
  const { x, y } = await page.locator("#generation-next").boundingBox();
  for (let click = 0; click < 4; click++) await page.mouse.click(x + 5, y + 5);
  assert.equal(await text("moment"), "Generation 4: commit phase");
});

test("a focused control has its own keys", async (context) => {
  const { page, text } = await open(context, "--size", "3x3");
  await page.focus("#generation-next");
  await page.keyboard.press("Space");
  assert.deepEqual([await text("moment"), await text("play")], ["Generation 1: commit phase", "Play"]);
  const [speed, position] = [await page.inputValue("#speed"), await text("position")];
  await page.focus("#speed");
  await page.keyboard.press("ArrowDown");
  assert.notEqual(await page.inputValue("#speed"), speed);
  assert.equal(await text("position"), position);
});

test("the Cell box says what is wrong with bad input, and keeps the cell", async (context) => {
  const { text, choose } = await open(context, "--size", "5x4", "-g", "1");
  await choose(" 3, 4");
  const verdict = await text("verdict");
  assert.match(verdict, /^In generation 1/);
  for (const bad of ["-1,2", "3.5,2", "1,2,3", "7", "a,b", "4,0"]) {
    await choose(bad);
    assert.match(await text("cell-error"), /from 0,0 to 3,4/, bad);
    assert.equal(await text("verdict"), verdict);
  }
  await choose("cell-0-0");
  assert.equal(await text("cell-error"), "");
});

for (const [width, height] of [
  [390, 844],
  [844, 390],
  [1024, 768],
  [1280, 720],
]) {
  test(`at ${width}x${height}, the phase and the cell are in view, and nothing covers anything`, async (context) => {
    const { page, choose } = await open(context, "lab", "small-mailbox", "--seed", "2");
    await page.setViewportSize({ width, height });
    await page.keyboard.press("End");
    await choose("0,1");
    await page.evaluate(() => window.scrollTo(0, 0));
    for (const part of ["#moment", "#stage", "#verdict", "#play", "#generation-next"]) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box.y >= 0 && box.y + box.height <= height && box.x + box.width <= width, part);
    }
    const parts = ["header", "main", "#status", "#inspector", "#time", "#legend", "footer"];
    const boxes = await Promise.all(parts.map((part) => page.locator(part).boundingBox()));
    const overlap = (a, b, start, length) => a[start] + a[length] > b[start] + 1 && b[start] + b[length] > a[start] + 1;
    boxes.forEach((a, one) => {
      const covers = (b, other) => other > one && overlap(a, b, "x", "width") && overlap(a, b, "y", "height");
      assert.equal(boxes.findIndex(covers), -1, parts[one]);
    });
  });
}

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

test("the board is most of the height of a short, wide window", async (context) => {
  const { page } = await open(context);
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.waitForFunction(() => window.eval("player").stage.canvas.height < 650);
  assert.ok(await page.evaluate(() => 20 * window.eval("player").stage.pitch > 450));
});

test("after a click on the slider, Page Down goes forwards", async (context) => {
  const { page } = await open(context, "--size", "3x3");
  await page.click("#scrubber");
  const position = async () => Number(await page.inputValue("#scrubber"));
  const before = await position();
  await page.keyboard.press("PageDown");
  assert.ok((await position()) > before);
});

test("the keyboard chooses among the events of the space-time view", async (context) => {
  const { page, choose, text } = await open(context, "lab", "slow-cell", "--seed", "2");
  await choose("1,1");
  const steps = await page.locator("#spacetime .event").evaluateAll((all) => all.map((it) => it.dataset.step));
  const chosen = () => page.getAttribute("#spacetime .chosen", "data-step");
  await page.focus("#spacetime");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await chosen(), steps[1]);
  await page.keyboard.press("ArrowDown");
  assert.match(await text("event"), /^cell-0-0 /);
  assert.match(await text("relations"), /in its past/);
});

test("the list of messages stays where it is under the pointer", async (context) => {
  const { page, choose } = await open(context, "lab", "slow-cell", "--seed", "2");
  await choose("1,1");
  for (const button of await page.locator("#messages button").all()) {
    await button.hover();
    const before = await button.boundingBox();
    await button.click();
    assert.deepEqual(await button.boundingBox(), before);
  }
});

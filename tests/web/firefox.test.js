// Playwright drives only its own build of Firefox, so this uses Puppeteer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { onPath, trace } from "./threadlife.js";

test("Firefox plays a page to its end", async (context) => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
  assert.ok(executablePath, "install firefox-esr, or set FIREFOX");
  const { path, board } = trace("replay.html", "--size", "8x8", "--edges", "torus", "-g", "4");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(pathToFileURL(path).href);
  await page.click("#stage");
  await page.select("#speed", "3000");
  await page.click("#play");
  await page.evaluate(async () => {
    const scrubber = document.getElementById("scrubber");
    while (scrubber.value !== scrubber.max) await new Promise(requestAnimationFrame);
  });
  assert.equal(await page.$eval("#board-text", (text) => text.textContent), board);
  assert.ok((await page.$$("#spacetime .event")).length > 100);
  assert.deepEqual(errors, []);
});

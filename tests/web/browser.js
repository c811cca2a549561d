import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { onPath, trace } from "./threadlife.js";

const executablePath = process.env.CHROMIUM ?? onPath("chromium");
assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser");
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Opens a run's page. The test fails on any console message or network request. */
export async function open(context, ...words) {
  const { path, board } = trace("replay.html", ...words);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url() === pathToFileURL(path).href || trouble.push(request.url()));
  context.after(() => page.close().then(() => assert.deepEqual(trouble, [])));
  await page.goto(pathToFileURL(path).href);
  const choose = async (cell) => {
    await page.fill("#cell", cell);
    await page.press("#cell", "Enter");
  };
  return { page, board, choose, text: (id) => page.textContent(`#${id}`) };
}

/** How many pixels have a colour, in a box that is given in cells from the board's corner. */
export function pixels(page, colour, [top, left, bottom, right]) {
  const count = ([colour, top, left, bottom, right]) => {
    const { pen, corner, pitch } = window.eval("player").stage;
    const box = [corner.x + left * pitch, corner.y + top * pitch, (right - left) * pitch, (bottom - top) * pitch];
    // From a copy, since Chromium warns of repeated reads.
    const copy = new OffscreenCanvas(pen.canvas.width, pen.canvas.height).getContext("2d");
    copy.drawImage(pen.canvas, 0, 0);
    const { data } = copy.getImageData(...box);
    const wanted = [1, 3, 5].map((place) => parseInt(colour.slice(place, place + 2), 16));
    const isWanted = (_, place) => place % 4 === 0 && wanted.every((it, at) => Math.abs(data[place + at] - it) < 12);
    return data.filter(isWanted).length;
  };
  return page.evaluate(count, [colour, top, left, bottom, right]);
}

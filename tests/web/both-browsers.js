// Playwright drives only its own build of Firefox, so tests in both browsers use Puppeteer.
import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { onPath } from "./threadlife.js";

export const browsers = {
  chrome: { executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--no-sandbox"] },
  firefox: { executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox") },
};

export async function launch(context, name) {
  assert.ok(browsers[name].executablePath, "install chromium and firefox-esr, or set CHROMIUM and FIREFOX");
  const browser = await puppeteer.launch({ browser: name, ...browsers[name] });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1280, height: 800 });
  return { page, errors };
}

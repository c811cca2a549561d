import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { JSDOM } from "jsdom";
import { folder, trace } from "./threadlife.js";

// Mermaid looks for a document as it loads.
globalThis.window = new JSDOM().window;
globalThis.document = window.document;
const { default: mermaid } = await import("mermaid");

async function parsed(...words) {
  const text = readFileSync(trace("trace.mmd", ...words).path, "utf8");
  assert.equal((await mermaid.parse(text)).diagramType, "sequence");
  return text;
}

test("one cell's generation is a diagram of its 20 messages and both phases", async () => {
  const text = await parsed("--pattern", "blinker", "-g", "1", "--trace-cell", "10,10");
  assert.equal(text.match(/>>/g).length, 20);
  assert.match(text, /count phase[^]*count barrier[^]*commit phase[^]*survives[^]*commit barrier/);
  await assert.rejects(mermaid.parse(`${text}not a line of a diagram\n`));
});

test("a lab's lost message and its notes parse", async () => {
  assert.match(await parsed("lab", "lost-message", "--seed", "1"), /never received\n\w+-x\w+: state/);
});

test("a file's name cannot add syntax", async () => {
  const path = join(folder, "a;b #1 %%{init}%% <b>\nend->>x.txt");
  writeFileSync(path, "XX\nXO\n");
  assert.doesNotMatch(await parsed(path, "-g", "1"), /%%|<b>|^end/m);
});

test("the longest trace that is allowed fits Mermaid's limit", async () => {
  const words = ["--random", "0.5", "--seed", "1", "--trace-cell", "10,10", "--engine", "pool", "-g"];
  let room;
  assert.throws(
    () => trace("trace.mmd", ...words, "1000"),
    (error) => (room = error.message.match(/room for (\d+)/)[1]) > 0,
  );
  const { length } = await parsed(...words, room);
  assert.ok(length > 40_000 && length <= 50_000, `${length} characters`);
});

// Every lab's page, in both browsers, against what the lab's whole JSONL trace says.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browsers, launch } from "./both-browsers.js";
import { folder, run, trace } from "./threadlife.js";

const LETTERS = { dead: "O", live: "X" };
const FILTERS = [[], ["--trace-cell", "0,0"], ["--trace-cell", "2,2", "--trace-cell", "2,3"]];

/** The labs that have messages are those that take a trace file. */
function labsWithMessages() {
  const names = [...run("lab").stdout.matchAll(/^ {2}([a-z-]+) {2}/gm)].map((found) => found[1]);
  return names.filter((name) => run("lab", name, "--trace-file", join(folder, "probe.jsonl")).status === 0);
}

/** By `event id`: the board just after that send or receive, and its generation. */
function truthOf(command) {
  const lines = readFileSync(trace("whole.jsonl", ...command).path, "utf8")
    .trim()
    .split("\n");
  const [{ width }, first, ...events] = lines.map((line) => JSON.parse(line));
  const number = (name) =>
    name
      .split("-")
      .slice(1)
      .reduce((row, column) => row * width + Number(column), 0);
  const board = [...first.rows.join("")];
  const truth = { after: {}, lost: [] };
  events.forEach(({ event, id, message, from, state, generation, text }, index) => {
    if (text?.startsWith("lost:")) truth.lost.push(events[index - 1].id);
    if (event === "send" && ["state", "committed", "done"].includes(message)) board[number(from)] = LETTERS[state];
    const isSure = event === "send" && from !== "coordinator";
    if (id) truth.after[`${event} ${id}`] = { board: board.join(""), sender: isSure ? number(from) : -1, generation };
  });
  return truth;
}

/** Runs in the page. Steps through the trace, and lists whatever the page shows that is not so. */
function audit(truth) {
  const player = window.eval("player");
  const text = (id) => document.getElementById(id).textContent;
  const { recording } = player;
  const wrong = [];
  recording.steps.forEach(({ event, message }, index) => {
    if (!message) return;
    const now = truth.after[`${event} ${message.id}`];
    const cell = event === "send" ? message.from : message.to;
    player.selected = cell < 0 ? null : cell;
    player.goTo(index + 1);
    const shown = [...text("board-text").replaceAll("\n", "")];
    if (shown.some((letter, at) => letter !== "?" && letter !== now.board[at])) wrong.push(`board at ${index}`);
    if (shown.some((letter, at) => letter === "?" && recording.isTraced(at))) wrong.push(`unknown at ${index}`);
    if (/-\d+ unread/.test(text("inbox"))) wrong.push(`inbox at ${index}`);
    if (message.isLost !== truth.lost.includes(message.id)) wrong.push(`lost at ${index}`);
    if (now.sender >= 0 && recording.isTraced(cell) && !text("verdict").includes(`generation ${now.generation}`))
      wrong.push(`generation at ${index}: ${text("verdict")}`);
  });
  player.goTo(Infinity);
  return { wrong: wrong.slice(0, 5), steps: recording.steps.length };
}

const cell = join(folder, "cell.py");
writeFileSync(cell, run("lab", "own-cell", "--starter", "python").stdout);
const ownCell = ["lab", "own-cell", "--run", `python3 ${cell}`];
const labs = labsWithMessages();
const commands = labs.flatMap((lab) =>
  ["--seed 2", "--seed 3 --fixed"].map((words) => ["lab", lab, ...words.split(" ")]),
);

for (const name of Object.keys(browsers)) {
  test(`${name} shows only what happened in each lab, with and without a filter`, async (context) => {
    const { page, errors } = await launch(context, name);
    assert.ok(labs.length >= 5);
    for (const command of [...commands, ownCell]) {
      const truth = truthOf(command);
      // The starter fails on a board of one cell.
      for (const filter of command === ownCell ? FILTERS.slice(0, 2) : FILTERS) {
        await page.goto(pathToFileURL(trace("replay.html", ...command, ...filter).path).href);
        const { wrong, steps } = await page.evaluate(audit, truth);
        assert.deepEqual([...wrong, ...errors], [], [...command, ...filter].join(" "));
        assert.ok(steps > 0);
      }
    }
  });

  test(`${name} plays a page to its end`, async (context) => {
    const { page, errors } = await launch(context, name);
    const { path, board } = trace("replay.html", "--size", "8x8", "--edges", "torus", "-g", "4");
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
}

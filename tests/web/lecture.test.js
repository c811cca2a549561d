// What a lecturer or a student on a phone would run into, in both browsers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browsers, launch } from "./both-browsers.js";
import { run, trace } from "./threadlife.js";

const DEADLOCK = ["lab", "small-mailbox", "--seed", "2", "--capacity", "2"];
const SLOW_CELL = ["lab", "slow-cell", "--seed", "2"];
const PANES = ["header", "main", "#status", "#inspector", "#messages", "#time", "#legend"];

/** Runs in the page. Lists each pane that covers another, and each text that is cut off or passes the window's edge. */
function faultsOfLayout(panes) {
  const box = (name) => document.querySelector(name).getBoundingClientRect();
  const overlap = (a, b) =>
    a.right > b.left + 1 && b.right > a.left + 1 && a.bottom > b.top + 1 && b.bottom > a.top + 1;
  const faults = panes.flatMap((one, place) =>
    panes.slice(place + 1).flatMap((other) => (overlap(box(one), box(other)) ? [`${one} covers ${other}`] : [])),
  );
  for (const name of ["html", "#legend", "#line-key", "#status", "#inspector", "#relations", "footer"]) {
    const part = document.querySelector(name);
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`${name} is too wide`);
    if (name !== "html" && part.scrollHeight > part.clientHeight + 1) faults.push(`${name} is too tall`);
  }
  return faults;
}

/** Runs in the page. Lists the positions at which the facts about the chosen cell need scrolling. */
function positionsCutOff() {
  const player = window.eval("player");
  const facts = document.getElementById("facts");
  return player.recording.steps.flatMap((_, position) => {
    player.goTo(position + 1);
    return facts.scrollHeight > facts.clientHeight + 1 ? [position] : [];
  });
}

for (const name of Object.keys(browsers)) {
  test(`${name} in a lecture`, async (context) => {
    const { page, errors } = await launch(context, name);
    const settle = () =>
      page.evaluate(async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      });
    const open = async (words, cell, [width, height] = [1280, 800]) => {
      await page.setViewport({ width, height });
      await page.goto(pathToFileURL(trace("replay.html", ...words).path).href);
      await page.type("#cell", `${cell}\n`);
      await settle();
    };
    const text = (id) => page.$eval(`#${id}`, (part) => part.textContent);
    const position = () => page.$eval("#scrubber", (scrubber) => Number(scrubber.value));
    const goTo = (where) => page.evaluate((where) => window.eval("player").goTo(where), where);

    for (const size of [
      [1024, 768],
      [1280, 800],
      [1920, 1080],
    ]) {
      await context.test(
        `at ${size.join("x")}, the page does not scroll and the inspector cuts nothing off`,
        async () => {
          for (const words of [SLOW_CELL, DEADLOCK]) {
            await open(words, "1,1", size);
            assert.deepEqual(await page.evaluate(positionsCutOff), []);
            assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
          }
        },
      );
    }

    for (const size of [
      [390, 844],
      [844, 390],
      [1024, 768],
      [1280, 720],
      [1366, 650],
    ]) {
      for (const textSize of ["", "28px"]) {
        await context.test(
          `at ${size.join("x")} with ${textSize || "usual"} text, no pane runs into another`,
          async () => {
            await open(DEADLOCK, "0,1", size);
            await page.evaluate((textSize) => (document.documentElement.style.fontSize = textSize), textSize);
            await goTo(1e9);
            await page.evaluate(() => window.scrollTo(0, 0));
            await settle();
            assert.deepEqual(await page.evaluate(faultsOfLayout, PANES), []);
            const play = await page.$eval("#play", (button) => button.getBoundingClientRect().toJSON());
            assert.ok(textSize || play.bottom <= size[1], "Play is in view");
            assert.ok(play.height >= (size[0] < 1000 ? 44 : 24));
          },
        );
      }
    }

    await context.test(
      "with the focus in the inspector or the list, keys scroll and do not move the replay",
      async () => {
        await open(SLOW_CELL, "1,1");
        await goTo(60);
        await page.$eval("#facts", (facts) => (facts.style.maxHeight = "2rem"));
        for (const part of ["#facts", "#messages"]) {
          await page.focus(part === "#facts" ? part : "#messages [tabindex='0']");
          for (const key of ["ArrowDown", "PageDown", "End"]) await page.keyboard.press(key);
          await page.waitForFunction((part) => document.querySelector(part).scrollTop > 0, {}, part);
          assert.equal(await position(), 60);
        }
      },
    );

    await context.test("the list of messages is one stop for Tab, and Enter chooses in it", async () => {
      await open(SLOW_CELL, "1,1");
      await page.focus("#facts");
      for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
      assert.equal(await page.$eval("#messages li:nth-child(2) button", (it) => it.className), "latest");
      await page.keyboard.press("Tab");
      assert.equal(await page.evaluate(() => document.activeElement.id), "spacetime");
    });

    await context.test("Space plays after a click on a button, and presses a button that Tab reached", async () => {
      for (const button of ["#generation-back", "#messages button", "#follow"]) {
        await open(SLOW_CELL, "1,1");
        await page.select("#speed", "1");
        await page.click(button);
        await page.keyboard.press(" ");
        assert.equal(await text("play"), "Pause", button);
      }
      await open(SLOW_CELL, "1,1");
      await page.click("#generation-back");
      for (const key of ["Tab", " "]) await page.keyboard.press(key);
      assert.deepEqual([await text("moment"), await text("play")], ["Generation 1: commit phase", "Play"]);
    });

    await context.test("the marks of past and future go when the replay moves on", async () => {
      await open(SLOW_CELL, "1,1");
      await page.click("#messages button");
      assert.ok(await page.$("#spacetime .future"));
      await page.$eval("#scrubber", (scrubber) => {
        scrubber.stepUp();
        scrubber.dispatchEvent(new Event("input"));
      });
      assert.equal(await page.$("#spacetime .future, #spacetime .chosen"), null);
    });

    await context.test("a fate is told in the future until it has happened", async () => {
      for (const [engine, future, past] of [
        ["actors", "will commit", "committed"],
        ["barrier-free", "will end", "ended"],
      ]) {
        await open(["--pattern", "blinker", "--size", "3x3", "-g", "1", "--engine", engine], "0,1");
        assert.equal(await text("verdict"), `In generation 1 it ${future} live (still dead, 3 live neighbours: born).`);
        await goTo(1e9);
        assert.equal(await text("verdict"), `In generation 1 it ${past} live (was dead, 3 live neighbours: born).`);
      }
    });

    await context.test("a deadlock marks every cell that the lab calls blocked, and states the capacity", async () => {
      const sends = [...run(...DEADLOCK).stdout.matchAll(/cell-(\d)-(\d) +cannot send state to (cell-\d-\d)/g)];
      assert.equal(sends.length, 13);
      await open(DEADLOCK, "0,0");
      assert.match(await text("about"), /inbox capacity 2/);
      await goTo(1e9);
      assert.match(await text("note"), /capacity of 2, 13 of the 16/);
      assert.equal(await page.evaluate(() => window.eval("player").replay.blockedSends.size), 13);
      for (const [, row, column, receiver] of sends) {
        await page.evaluate((cell) => window.eval("player").select(cell), 4 * Number(row) + Number(column));
        assert.match(await text("waiting"), new RegExp(`^Blocked: its send to ${receiver} `));
      }
    });

    await context.test("with no commit barrier, the late commits are counted under their own generation", async () => {
      await open(["lab", "no-commit-barrier", "--seed", "2"], "0,0");
      await page.evaluate(() => {
        const player = window.eval("player");
        player.goTo(player.recording.steps.findIndex((step) => step.generation === 2) + 2);
      });
      assert.match(await text("commit-text"), /^\d+ of 16 answered for generation 1/);
    });

    await context.test("without barriers, an inbox gives each state's generation", async () => {
      await open([...SLOW_CELL, "--fixed", "-g", "4"], "0,0");
      const inboxes = await page.evaluate(() => {
        const player = window.eval("player");
        return player.recording.steps.flatMap(({ event, message }, index) => {
          if (event !== "send" || message?.kind !== "state") return [];
          player.selected = message.to;
          player.goTo(index + 1);
          return [document.getElementById("inbox").textContent];
        });
      });
      const twice = /state from (cell-\d-\d) for generation (\d).*state from \1 for generation (?!\2)/;
      assert.ok(inboxes.some((inbox) => twice.test(inbox)));
    });

    assert.deepEqual(errors, []);
  });
}

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const binary = process.env.THREADLIFE ?? fileURLToPath(new URL("../../target/debug/threadlife", import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "threadlife-"));
after(() => rmSync(folder, { recursive: true }));

export function run(...words) {
  return spawnSync(binary, words, { encoding: "utf8", timeout: 60_000 });
}

/** Runs the binary with a trace file, and gives that file's path and the printed board. */
export function trace(name, ...words) {
  const path = join(folder, name);
  rmSync(path, { force: true });
  const { stdout, stderr } = run(...words, "--trace-file", path);
  assert.ok(existsSync(path), stderr);
  return { path, board: stdout.trim().split("\n").slice(1).join("\n") };
}

export function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((place) => join(place, program))
    .find(existsSync);
}

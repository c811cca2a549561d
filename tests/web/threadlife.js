import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const binary = process.env.THREADLIFE ?? fileURLToPath(new URL("../../target/debug/threadlife", import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "threadlife-"));
after(() => rmSync(folder, { recursive: true }));

/** Runs the binary with a trace file, and gives that file's path and the printed board. */
export function trace(name, ...words) {
  const path = join(folder, name);
  const options = { encoding: "utf8", timeout: 60_000, stdio: "pipe" };
  const output = execFileSync(binary, [...words, "--trace-file", path], options);
  return { path, board: output.trim().split("\n").slice(1).join("\n") };
}

export function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((place) => join(place, program))
    .find(existsSync);
}

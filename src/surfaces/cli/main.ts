#!/usr/bin/env node
import { CommanderError } from "commander";
import { type ErrorCode, MemvouchError } from "../../domain/errors.ts";
import { createProgram } from "./program.ts";
import { remark } from "./terminal.ts";

const EXIT = { failure: 1, usage: 2 };
const USAGE_ERRORS: readonly ErrorCode[] = ["INVALID_INPUT", "LIMIT_EXCEEDED", "INVALID_POLICY"];

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` closed the pipe, which is not a failure.
  if (error.code === "EPIPE") process.exit(0);
  remark(`Error: Cannot write the output: ${error.message}. Check the disk.`);
  process.exit(EXIT.failure);
});

const program = createProgram();
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  else if (error instanceof MemvouchError) {
    const { code, message } = error;
    remark(program.opts().json ? JSON.stringify({ error: { code, message } }) : `Error: ${message} [${code}]`);
    process.exitCode = USAGE_ERRORS.includes(code) ? EXIT.usage : EXIT.failure;
  } else throw error;
}

import { spawnSync } from 'node:child_process';

/** @typedef {import('node:child_process').SpawnSyncOptions} Options */

/**
 * @param {string[]} command
 * @param {Options} [options]
 */
export function attempt([program, ...args], options) {
  return spawnSync(program, args, { timeout: 600_000, maxBuffer: 2 ** 28, ...options, encoding: 'utf8' });
}

/**
 * Runs a command that must succeed, and gives its standard output.
 * @param {string[]} command
 * @param {Options} [options]
 */
export function run(command, options) {
  const { status, stdout, stderr, error } = attempt(command, options);
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${error?.message ?? stdout + stderr}`);
  return stdout;
}

/** @param {string} message */
export function progress(message) {
  console.error(message);
}

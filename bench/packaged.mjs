// Builds each app once with each bundler, and finds out whether the result is right.
import fs from 'node:fs';
import path from 'node:path';
import { BUNDLERS } from './bundlers.mjs';
import { Installation } from './installation.mjs';
import { progress } from './process.mjs';
import { evict, newFolder, node } from './workspace.mjs';

/** @typedef {import('./apps.mjs').App} App */
/** @typedef {{ executable: string, fault?: 'no build' | 'wrong' }} Packaged */

/** @type {Map<string, Packaged>} */
const made = new Map();

/**
 * What the app answers under plain Node.
 * @param {App} app
 */
export function rightAnswer(app) {
  const answer = new Installation([node.binary, app.entry], app.job).answer();
  if (!answer.startsWith(`exit code ${app.job.exit ?? 0}\n`)) throw new Error(`${app.name} fails under plain Node: ${answer}`);
  return answer;
}

/**
 * A peer's fault is a result; one of jpkg's ends the benchmark.
 * @param {App} app
 * @param {string} bundler
 */
export function packaged(app, bundler) {
  const key = `${app.name} with ${bundler}`;
  const result = made.get(key) ?? buildAndCheck(app, bundler);
  made.set(key, result);
  return result;
}

/**
 * @param {App} app
 * @param {string} bundler
 * @returns {Packaged}
 */
function buildAndCheck(app, bundler) {
  const { label, isOurs, prepare } = BUNDLERS[bundler];
  const executable = path.join(newFolder(bundler), app.name);
  const build = prepare(app, executable);
  progress(`Building ${app.name} with ${label}`);
  try {
    build();
  } catch (error) {
    if (isOurs) throw error;
    return { executable, fault: 'no build' };
  }

  evict(executable);
  const expected = rightAnswer(app);
  // Some outputs work only as long as the sources lie where they were built.
  fs.renameSync(app.folder, `${app.folder}-hidden`);
  const answer = new Installation([executable], app.job).answer();
  fs.renameSync(`${app.folder}-hidden`, app.folder);
  if (answer === expected) return { executable };
  if (!isOurs) return { executable, fault: 'wrong' };
  throw new Error(`${app.name}, built with ${label}, answered\n${answer}\nand not\n${expected}`);
}

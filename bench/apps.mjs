// The apps that are measured: cases of the corpus, some with other arguments.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, installedPackages, newFolder } from './workspace.mjs';

/**
 * What one run is given, and where its answer lies besides standard output.
 * @typedef {{ args?: string[], input?: string, outputs?: string[], exit?: number }} Job
 */

/** @typedef {{ name: string, label: string, folder: string, entry: string, job: Job, rounds?: number }} App */

/** @type {Record<string, { label: string, job?: Job, rounds?: number }>} */
const CASES = {
  hello: { label: 'hello', rounds: 400 },
  typescript: { label: 'tsc --version', job: { args: ['--version'], outputs: [] } },
  eslint: { label: 'eslint --print-config', job: { args: ['--print-config', 'x.js'], outputs: [], exit: 0 }, rounds: 60 },
  prettier: { label: 'prettier --write' },
  marked: { label: 'marked' },
  terser: { label: 'terser' },
  ajv: { label: 'ajv' },
  babel: { label: 'babel' },
  webpack: { label: 'webpack', rounds: 15 },
  jest: { label: 'jest', rounds: 9 },
};

export const APP_NAMES = Object.keys(CASES);

/** @type {Map<string, App>} */
const installed = new Map();

/** @param {string} file */
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/**
 * A working copy of the app, with its packages.
 * @param {string} name
 */
export function app(name) {
  const copy = installed.get(name) ?? install(name);
  installed.set(name, copy);
  return copy;
}

/**
 * @param {string} name
 * @returns {App}
 */
function install(name) {
  const source = path.join(ROOT, 'samples/apps', name);
  const folder = path.join(newFolder(name), 'app');
  const whole = { recursive: true, verbatimSymlinks: true };
  fs.cpSync(path.join(source, 'app'), folder, whole);
  fs.cpSync(installedPackages(path.join(source, 'app')), path.join(folder, 'node_modules'), whole);
  const input = path.join(source, 'input');
  return {
    name,
    label: CASES[name].label,
    rounds: CASES[name].rounds,
    folder,
    entry: path.join(folder, readJson(path.join(folder, 'package.json')).bin),
    job: { ...readJson(path.join(source, 'case.json')), ...(fs.existsSync(input) && { input }), ...CASES[name].job },
  };
}

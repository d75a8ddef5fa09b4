// The folders that the benchmark works in, and what it installs there.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { progress, run } from './process.mjs';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Downloads, kept between runs. */
export const KEPT = path.join(os.homedir(), '.cache/jpkg-bench');

const COPIES = 5;
const JPKG_CACHE = path.join(KEPT, 'jpkg');
fs.mkdirSync(KEPT, { recursive: true });
// nub refuses a home below a folder that all can write to, such as /tmp.
const SCRATCH = fs.mkdtempSync(path.join(KEPT, 'scratch-'));
process.on('exit', () => remove(SCRATCH));

/** @param {string} file */
export function remove(file) {
  fs.rmSync(file, { recursive: true, force: true });
}

/**
 * A new, empty folder that lasts until the benchmark ends.
 * @param {string} name
 */
export function newFolder(name) {
  return fs.mkdtempSync(path.join(SCRATCH, `${name}-`));
}

/**
 * Creates a file and its folders.
 * @param {string} file
 * @param {string} text
 */
export function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/**
 * Drops a file from the page cache. How it was written decides the size of its pages there, and large
 * ones add tens of megabytes to the resident set of the same program.
 * @param {string} file
 */
export function evict(file) {
  run(['sync', file]);
  run(['dd', `if=${file}`, 'iflag=nocache', 'count=0']);
}

/**
 * Copies of one executable differ in speed by a few percent, for as long as Linux caches them.
 * @param {string} executable
 * @returns {{ files: string[], remove: () => void }}
 */
export function copiesOf(executable) {
  const folders = Array.from({ length: COPIES }, () => newFolder('copy'));
  const files = folders.map((folder) => path.join(folder, path.basename(executable)));
  for (const file of files) {
    fs.copyFileSync(executable, file);
    evict(file);
  }
  return { files, remove: () => folders.forEach(remove) };
}

/**
 * @param {string[]} args
 * @param {string} [jvmOptions]
 * @param {string} [checkout]
 */
export function jpkg(args, jvmOptions, checkout = ROOT) {
  const env = { JPKG_RUNTIME_SOURCE: 'npm', ...process.env, JPKG_CACHE, JAVA_TOOL_OPTIONS: jvmOptions };
  return run([path.join(checkout, 'jpkg'), ...args], { env });
}

/** Leaves only the runtimes in jpkg's cache. */
export function forgetApps() {
  for (const name of fs.readdirSync(JPKG_CACHE)) {
    if (name !== 'runtimes') remove(path.join(JPKG_CACHE, name));
  }
}

/** The Node that jpkg takes by default. It is the baseline, and the base of the peers' outputs. */
export const node = (() => {
  const binary = jpkg(['fetch', '--targets', 'node24-linux-x64']).replace(/^[^/]*/, '').trim();
  evict(binary);
  const version = run([binary, '-p', 'process.versions.node']).trim();
  return { binary, version, target: `node${version}-linux-x64` };
})();

/**
 * The node_modules that a folder's lock file describes.
 * @param {string} project
 */
export function installedPackages(project) {
  const lock = fs.readFileSync(path.join(project, 'package-lock.json'));
  const folder = path.join(KEPT, `npm-${createHash('sha256').update(lock).digest('hex').slice(0, 16)}`);
  const modules = path.join(folder, 'node_modules');
  if (!fs.existsSync(path.join(folder, 'installed'))) {
    progress(`Installing the packages of ${path.relative(ROOT, project)}`);
    for (const file of ['package.json', 'package-lock.json']) {
      fs.cpSync(path.join(project, file), path.join(folder, file));
    }
    const PATH = path.dirname(node.binary) + path.delimiter + process.env.PATH;
    run(['npm', 'ci', '--ignore-scripts'], { cwd: folder, env: { ...process.env, PATH } });
    fs.mkdirSync(modules, { recursive: true });
    write(path.join(folder, 'installed'), '');
  }
  return modules;
}

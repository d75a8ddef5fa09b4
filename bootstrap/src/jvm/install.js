// Puts a JVM app and its runtime into the user's cache. Each file appears by rename, and only where
// it is missing, so starts may race, be killed, or follow a cleaner.
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { pack } = require('../payload.js');
const cache = require('../native/cache-folder.js');

/**
 * @typedef {object} Launch What the build left in meta/launch.json.
 * @property {string[]} options
 * @property {string[]} archiveOptions
 * @property {string[]} classPath
 * @property {string} [mainClass]
 * @property {string[]} appFiles
 * @property {Record<string, number>} runtimeFiles their sizes, in the order of the archive
 */

const TAR_BLOCK = 512;

/** @param {string} file a path in the backpack */
const packed = (file) => file.split('/').reduce((folder, name) => /** @type {typeof pack.root} */ (folder.child(name)), pack.root);

/** @type {Launch} */
const launch = JSON.parse(packed('meta/launch.json').text());

/**
 * @param {string} file
 * @param {number} size
 */
const isWhole = (file, size) => fs.statSync(file, { throwIfNoEntry: false })?.size === size;

/**
 * @param {string} file
 * @param {number} size
 * @param {() => Buffer} read
 * @returns {boolean} whether it had to be written
 */
function ensure(file, size, read) {
  if (isWhole(file, size)) return false;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    const bytes = read();
    if (!isWhole(file, size)) cache.publish(file, (draft) => fs.writeFileSync(draft, bytes));
  } catch (error) {
    // Windows won't replace a file that a faster start is already running.
    if (!isWhole(file, size)) throw error;
  }
  return true;
}

/** @param {string} folder */
function ensureRuntime(folder) {
  /** @type {Buffer | undefined} */
  let tar;
  let offset = 0;
  for (const [name, size] of Object.entries(launch.runtimeFiles)) {
    const start = offset + TAR_BLOCK;
    ensure(path.join(folder, name), size, () => {
      tar ??= require('node:zlib').gunzipSync(packed('snapshot/app/java-runtime.tar.gz').bytes());
      return tar.subarray(start, start + size);
    });
    offset = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

/**
 * @param {string} file
 * @param {string} source a path in the backpack
 */
function ensurePacked(file, source) {
  const entry = packed(source);
  return ensure(file, entry.size, () => entry.bytes());
}

/**
 * Makes the class-data archive, which runs none of the app's code. If that can't be done, an empty file says so.
 * @param {string} java
 * @param {string} archive
 * @param {string[]} appClasses the flags that add the app's classes
 */
function archiveClasses(java, archive, appClasses) {
  const env = { ...process.env, JAVA_TOOL_OPTIONS: '', JDK_JAVA_OPTIONS: '', _JAVA_OPTIONS: '' };
  try {
    cache.publish(archive, (draft) => {
      const flags = ['-Xshare:dump', `-XX:SharedArchiveFile=${draft}`, ...launch.archiveOptions];
      const dump = (/** @type {string[]} */ more) => spawnSync(java, [...flags, ...more], { env, stdio: 'ignore' }).status === 0;
      if (!dump(appClasses) && !dump([])) fs.writeFileSync(draft, '');
    });
  } catch {
    // Another start has made it, or the app starts without it.
  }
}

/**
 * java.exe reads its own path and its arguments in the ANSI code page, which may lack the letters of a
 * user's name. A folder's short name has none of them.
 * @param {string} folder whose own name is a digest
 */
function shortName(folder) {
  if (!/[^ -~]/.test(folder)) return folder;
  const shell = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'cmd.exe');
  const line = `/d /u /c for %I in (${path.basename(folder)}) do @echo "%~fsI"`;
  const { stdout } = spawnSync(shell, [line], { cwd: path.dirname(folder), windowsVerbatimArguments: true, windowsHide: true, encoding: 'utf16le' });
  const short = stdout?.trim().slice(1, -1);
  return short && fs.existsSync(short) ? short : folder;
}

function install() {
  const files = path.join(shortName(cache.prepare()), 'files');
  const java = path.join(files, 'runtime', 'bin', host.manifest.hidesConsole ? 'javaw.exe' : 'java.exe');
  const classPath = launch.classPath.map((entry) => path.join(files, 'app', entry)).join(path.delimiter);
  const archive = path.join(files, 'classes.jsa');
  const classList = path.join(files, 'classes.txt');
  const written = launch.appFiles.filter((file) => ensurePacked(path.join(files, 'app', file), `snapshot/app/${file}`));
  // The archive knows the jars by their times.
  if (written.length > 0) cache.remove(archive);
  ensureRuntime(path.join(files, 'runtime'));
  if (!fs.existsSync(archive)) {
    ensurePacked(classList, 'meta/classes.txt');
    archiveClasses(java, archive, ['-cp', classPath, `-XX:ExtraSharedClassListFile=${classList}`]);
  }
  return { java, classPath, archive };
}

module.exports = { launch, install };

// Code caches that the build couldn't make. What has none is compiled as under plain Node. Afterwards
// V8 holds just the functions that ran, and those are saved in one file for the next start.
'use strict';

const { sep } = require('node:path');
const attempt = require('../../attempt.js');
const { internal } = require('../../internals.js');
const disk = require('../../disk/bindings.js');
const { version, findFolder } = require('./folder.js');

/** @typedef {{ serialize: () => Uint8Array | undefined, work: number }} Script `work` is 0 until it is saved. */

const { crc32 } = host.internalBinding('zlib');
const { uptime, cpuUsage } = process;
/** A server may never exit, so it saves when it has loaded nothing new for this long. */
const QUIET_MILLISECONDS = 1000;
/** In a longer run V8 drops the code that only the start needed. */
const LONGEST_REFINING_SECONDS = 30;

/** Caches fit one Node, on one kind of processor, under one set of V8 flags. */
const runtime = crc32(`${process.version} ${process.arch} ${host.internalBinding('v8').cachedDataVersionTag()}`, 0);
const seed = crc32(version, runtime);
const folder = findFolder();
const file = folder && `${folder}${sep}code-${runtime}`;
const contents = file && attempt(() => disk.existsSync(file)) ? require('./file.js')(file, seed) : undefined;

/** @type {Map<string, Script>} */
const scripts = new Map();
let leastWork = Infinity;
/** @type {NodeJS.Timeout | undefined} */
let timer;
let idleTime = 0;

/**
 * @param {string} key
 * @param {Script['serialize']} serialize compiles the script again, which finds it in V8's memory, and gives its cache
 * @returns {Buffer | undefined} the saved cache, good until the next call
 */
function take(key, serialize) {
  if (file === undefined) return undefined;
  const row = contents?.index[key];
  const cache = row && contents?.read(row);
  const work = row && cache ? row[3] : 0;
  if (!scripts.has(key)) scripts.set(key, { serialize, work });
  if (work < leastWork) leastWork = work;
  return cache?.length === 0 ? undefined : cache;
}

function saveWhenQuiet() {
  if (leastWork > 0) return;
  timer = timer?.refresh() ?? internal('timers').setUnrefTimeout(saveIfIdle, QUIET_MILLISECONDS);
}

/** A busy thread may be about to exit, and has better things to do. */
function saveIfIdle() {
  const before = idleTime;
  idleTime = host.internalBinding('performance').loopIdleTime();
  if (idleTime - before > QUIET_MILLISECONDS / 2) save(false);
  else timer?.refresh();
}

/** @param {string} key */
const has = (key) => Boolean(contents?.index[key]?.[1]);

/**
 * Saves the scripts that have no cache. A run of twice the work has probably run more of the others.
 * @param {boolean} refines whether to save those again
 */
function save(refines) {
  attempt(() => {
    const { user, system } = cpuUsage();
    const work = Math.ceil((user + system) / 1000);
    const outdated = refines ? work / 2 : 0;
    if (file !== undefined && leastWork <= outdated) require('./save.js')({ file, seed, scripts, work, outdated });
  });
}

if (file !== undefined) process.on('exit', () => save(uptime() < LONGEST_REFINING_SECONDS));

module.exports = { take, has, saveWhenQuiet };

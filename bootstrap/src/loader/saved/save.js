// Adds a thread's scripts to the file of saved code. The file is replaced whole, so of two starts
// that race one wins, and a later start adds what the other had.
'use strict';

const { sep, dirname } = require('node:path');
const attempt = require('../../attempt.js');
const disk = require('../../disk/bindings.js');
const { isPrivate } = require('./folder.js');

/** @typedef {Map<string, { cache: Uint8Array, work: number }>} Caches */

const { crc32 } = host.internalBinding('zlib');
const { O_WRONLY, O_CREAT, O_EXCL } = host.internalBinding('constants').fs;

/**
 * @param {string} file
 * @param {number} seed
 * @returns {Caches} those that are intact
 */
function readAll(file, seed) {
  const { index, read } = require('./file.js')(file, seed);
  const caches = new Map();
  for (const key of Object.keys(index)) {
    const row = /** @type {import('./file.js').Row} */ (index[key]);
    const cache = read(row);
    if (cache !== undefined) caches.set(key, { cache: new Uint8Array(cache), work: row[3] });
  }
  return caches;
}

/**
 * @param {number} fd
 * @param {Caches} caches
 * @param {number} seed
 */
function writeAll(fd, caches, seed) {
  /** @type {Record<string, import('./file.js').Row>} */
  const index = Object.create(null);
  /** @type {Uint8Array[]} */
  const parts = [];
  let size = 0;
  caches.forEach(({ cache, work }, key) => {
    index[key] = [size, cache.length, crc32(cache, 0), work];
    size += cache.length;
    parts.push(cache);
  });
  const json = Buffer.from(JSON.stringify(index), 'latin1');
  const header = new Uint8Array(Uint32Array.of(json.length, crc32(json, seed)).buffer);
  parts.unshift(header, json);
  const written = disk.writeBuffers(fd, parts, null);
  if (written !== header.length + json.length + size) throw new Error('The disk is full.');
}

/**
 * @param {object} run
 * @param {string} run.file
 * @param {number} run.seed
 * @param {Map<string, import('./store.js').Script>} run.scripts
 * @param {number} run.work
 * @param {number} run.outdated scripts saved after this much work or less are due
 */
module.exports = function save({ file, seed, scripts, work, outdated }) {
  /** @type {Map<string, import('./store.js').Script>} */
  const due = new Map();
  scripts.forEach((script, key) => script.work <= outdated && due.set(key, script));
  const folder = dirname(file);
  // A server may have given up its rights since the start.
  if (due.size === 0 || !isPrivate(disk.lstat(folder, false, undefined, true))) return;
  const isFirst = !disk.existsSync(file);
  const draft = `${folder}${sep}draft-${process.pid}-${Math.floor(Math.random() * 2 ** 30)}`;
  const fd = disk.open(draft, O_WRONLY | O_CREAT | O_EXCL, 0o600);
  try {
    try {
      /** @type {Caches} */
      const caches = isFirst ? new Map() : readAll(file, seed);
      due.forEach((script, key) => {
        // An empty cache says that the script doesn't compile, so that no start tries again.
        const cache = attempt(script.serialize) ?? new Uint8Array();
        const earlier = caches.get(key)?.cache;
        caches.set(key, { cache: earlier !== undefined && earlier.length > cache.length ? earlier : cache, work });
        script.work = work;
      });
      writeAll(fd, caches, seed);
    } finally {
      disk.close(fd);
    }
    disk.rename(draft, file);
  } catch {
    disk.unlink(draft);
  }
  const namesIn = (/** @type {string} */ place) => disk.readdir(place, 'utf8', false);
  // An app that extracts nothing still leaves a draft when it is killed, and a folder when it is replaced.
  if (namesIn(folder).length > 1) require('../../native/restore.js').removeAbandonedDrafts(folder);
  if (isFirst && namesIn(dirname(folder)).length > 1) require('../../native/versions.js').cleanUnused(folder);
};

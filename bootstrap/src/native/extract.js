// Puts packed files on the disk, for code that can't see the backpack. Every start checks what it
// needs again, since a cleaner may have deleted any part of it, or a kill have cut the work short.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const disk = require('../fs/disk.js');
const { statsOf } = require('../fs/files.js');
const cacheFolder = require('./cache-folder.js');
const { inherit } = require('./inherit.js');
const { restore, restoreOne, removeAbandonedDrafts } = require('./restore.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {'addon' | 'program'} Reader */

/** After this long a process looks again at all that it has extracted. */
const TRUSTED_MILLISECONDS = 60_000;

/** @type {Map<Entry, { time: number, reader: Reader, witnesses: string[] }>} The folders that were found whole. */
const checked = new Map();

/**
 * @param {Entry} folder
 * @param {Reader} reader
 */
function isTrusted(folder, reader) {
  const check = checked.get(folder);
  if (check === undefined || (check.reader === 'addon' && reader === 'program')) return false;
  // A cleaner that has been here took these too.
  return Date.now() < check.time + TRUSTED_MILLISECONDS && check.witnesses.every((file) => statsOf(file) !== undefined);
}

/**
 * @param {Entry} entry
 * @param {string} root
 * @param {Reader} reader
 */
function ensure(entry, root, reader) {
  if (entry.isFolder && isTrusted(entry, reader)) return;
  const files = restore(entry, root, reader === 'addon' && mount.home !== undefined);
  const witnesses = [mount.pathOf(entry, root)].concat(files.slice(0, 1), files.slice(-1));
  if (entry.isFolder) checked.set(entry, { time: Date.now(), reader, witnesses });
}

/**
 * @param {Entry[]} entries
 * @param {Reader} reader
 * @returns {string} the copy of the app's root
 */
function extractAll(entries, reader) {
  const version = cacheFolder.prepare();
  const root = path.join(version, mount.top.name);
  try {
    if (checked.size === 0) removeAbandonedDrafts(version);
    inherit(version);
    entries.forEach((entry) => {
      if (mount.home === undefined) ensure(entry, root, reader);
      else require('../home/mirror.js').reflect(entry, root, reader, ensure);
    });
  } catch (/** @type {any} */ error) {
    error.message += `. This app must extract files to ${root}; set JPKG_APP_CACHE to use another folder.`;
    throw error;
  }
  return root;
}

/**
 * Extracts one file, or a folder with all that it holds.
 * @param {Entry} entry
 */
const extract = (entry) => mount.pathOf(entry, extractAll([entry], 'program'));

/** @type {Entry[] | undefined} */
let surroundings;

/**
 * Extracts a file for native code, which may go on to any other: all of them, or those that `--unpack` named.
 * @param {Entry} entry
 * @param {Reader} [reader] a server spares an addon the files that only JavaScript has a use for
 */
function extractForNativeCode(entry, reader = 'program') {
  if (mount.home !== undefined) require('../home/native.js').beforeNativeCode();
  if (!host.manifest.narrowed) {
    const root = extractAll(entry.isFolder ? [mount.top] : [mount.top, entry], reader);
    // Its libraries are most likely beside it, so those are never taken on trust.
    if (!entry.isFolder && mount.home === undefined) entry.parent?.children().forEach((other) => restoreOne(other, root));
    return mount.pathOf(entry, root);
  }
  surroundings ??= require('../payload.js')
    .pathList('unpack.json')
    .map((file) => /** @type {Entry} */ (file.split('/').reduce((folder, name) => /** @type {Entry} */ (folder.child(name)), mount.top)));
  if (!entry.isFolder) return mount.pathOf(entry, extractAll(surroundings.concat(entry), 'program'));
  const folder = mount.pathOf(entry, extractAll(surroundings, 'program'));
  disk.mkdir(folder, 0o755, true);
  return folder;
}

/** @param {string} file an extracted program or library */
function requireExecutableFolder(file) {
  const probe = path.join(cacheFolder.prepare(), 'exec-probe');
  const { O_CREAT, X_OK } = require('node:fs').constants;
  disk.close(disk.open(probe, O_CREAT, 0o700));
  try {
    disk.access(probe, X_OK);
  } catch {
    const message = `Can't run ${file}: its file system is mounted noexec. Set JPKG_APP_CACHE to a folder from which programs may run.`;
    throw Object.assign(new Error(message), { code: 'EACCES' });
  }
}

module.exports = { extract, extractForNativeCode, requireExecutableFolder };

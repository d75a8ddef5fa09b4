// Puts packed files on the disk, for code that can't see the backpack. Every start checks what it
// needs again, since a cleaner may have deleted any part of it, or a kill have cut the work short.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { statsOf, allowsPrograms } = require('../disk/files.js');
const { JOURNALS } = require('../disk/databases.js');
const cacheFolder = require('./cache-folder.js');
const { restore, restoreOne, removeAbandonedDrafts } = require('./restore.js');

/** @typedef {import('../backpack.js').Entry} Entry */

/** After this long a process looks again at all that it has extracted. */
const TRUSTED_MILLISECONDS = 60_000;

/** @type {Map<Entry, { time: number, witnesses: string[] }>} The folders that were found whole. */
const checked = new Map();

/** @param {Entry} folder */
function isTrusted(folder) {
  const check = checked.get(folder);
  // A cleaner that has been here took these too.
  return check && Date.now() < check.time + TRUSTED_MILLISECONDS && check.witnesses.every((file) => statsOf(file));
}

/**
 * @param {Entry} entry
 * @param {string} root
 */
function ensure(entry, root) {
  if (isTrusted(entry)) return;
  const files = restore(entry, root);
  const witnesses = [mount.pathOf(entry, root)].concat(files.slice(0, 1), files.slice(-1));
  if (entry.isFolder) checked.set(entry, { time: Date.now(), witnesses });
}

/**
 * @param {Entry[]} entries
 * @returns {string} the copy of the app's root
 */
function extractAll(entries) {
  const version = cacheFolder.prepare();
  const root = path.join(version, mount.top.name);
  try {
    if (checked.size === 0) removeAbandonedDrafts(version);
    entries.forEach((entry) => ensure(entry, root));
  } catch (/** @type {any} */ error) {
    error.message += `. This app must extract files to ${root}; set JPKG_APP_CACHE to use another folder.`;
    throw error;
  }
  return root;
}

/**
 * Extracts one file with its journals, or a folder with all that it holds.
 * @param {Entry} entry
 */
const extract = (entry) =>
  mount.pathOf(entry, extractAll(JOURNALS.flatMap((end) => entry.parent?.child(entry.name + end) ?? []).concat(entry)));

/** @type {Entry[] | undefined} */
let surroundings;

/**
 * Extracts a file for native code, which may go on to any other: all of them, or those that `--unpack` named.
 * @param {Entry} entry
 */
function extractForNativeCode(entry) {
  if (!host.manifest.narrowed) {
    const root = extractAll(entry.isFolder ? [mount.top] : [mount.top, entry]);
    // Its libraries are most likely beside it, so those are never taken on trust.
    if (!entry.isFolder) entry.parent?.children().forEach((other) => restoreOne(other, root));
    return mount.pathOf(entry, root);
  }
  surroundings ??= require('../payload.js')
    .pathList('unpack.json')
    .map(
      (file) =>
        /** @type {Entry} */ (
          file.split('/').reduce((folder, name) => /** @type {Entry} */ (folder.child(name)), mount.top)
        ),
    );
  if (!entry.isFolder) return mount.pathOf(entry, extractAll(surroundings.concat(entry)));
  const folder = mount.pathOf(entry, extractAll(surroundings));
  disk.mkdir(folder, 0o755, true);
  return folder;
}

/** @param {string} file an extracted program or library */
function requireExecutableFolder(file) {
  if (allowsPrograms(cacheFolder.prepare())) return;
  const message = `Can't run ${file}: its file system is mounted noexec. Set JPKG_APP_CACHE to a folder from which programs may run.`;
  throw Object.assign(new Error(message), { code: 'EACCES' });
}

module.exports = { extract, extractForNativeCode, requireExecutableFolder };

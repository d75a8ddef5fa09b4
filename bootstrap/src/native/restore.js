// Makes the copies in the cache match the backpack.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { isCode } = require('../kinds.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, writeText, remove, WINDOWS_JUNCTION } = require('../disk/files.js');
const writeOut = require('../disk/write-out.js');
const cacheFolder = require('./cache-folder.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const isWindows = process.platform === 'win32';
const ABANDONED_SECONDS = 60 * 60;

/** @param {Entry} link */
const targetOf = (link) => mount.entryAt(mount.pathOf(link, mount.root));

/**
 * Whether a changed copy of a packed file is the user's data, and not damage to be mended.
 * @param {Entry} entry
 */
const mayBeChanged = (entry) =>
  host.manifest.relocated &&
  !entry.isFolder &&
  !entry.isLink &&
  !isCode(entry) &&
  !mount.pathOf(entry, '').includes('node_modules');

/**
 * @param {Entry} top a file, or a folder with all that it holds and links to
 * @param {string} root
 * @returns {string[]} the copies
 */
function restore(top, root) {
  const seen = new Set();
  /** @type {string[]} */
  const files = [];
  /** @type {(entry: Entry | undefined) => void} */
  function visit(entry) {
    if (entry === undefined || seen.has(entry)) return;
    seen.add(entry);
    restoreOne(entry, root);
    if (entry.isFolder) return entry.children().forEach(visit);
    files.push(mount.pathOf(entry, root));
    if (entry.isLink) visit(targetOf(entry));
  }
  visit(top);
  return files;
}

/**
 * @param {Entry} entry a file, a link, or a folder alone
 * @param {string} root
 */
function restoreOne(entry, root) {
  const file = mount.pathOf(entry, root);
  if (isIntact(entry, file)) return;
  disk.mkdir(entry.isFolder ? file : path.dirname(file), 0o755, true);
  if (entry.isFolder) return;
  try {
    cacheFolder.publish(file, (draft) => (entry.isLink ? writeLink(entry, draft, root) : writeOut(entry, draft, true)));
  } catch (error) {
    // Windows won't replace a file that a faster process has already written and loaded.
    if (!isIntact(entry, file)) throw error;
  }
}

/**
 * @param {Entry} entry
 * @param {string} file
 */
function isIntact(entry, file) {
  const stats = statsOf(file);
  if (stats === undefined) return false;
  if (entry.isLink) return stats.isLink || (stats.isFile && isWindows);
  if (entry.isFolder) return stats.isFolder;
  if (!stats.isFile || !(isWindows || (stats.mode & entry.mode & 0o500) === (entry.mode & 0o500))) return false;
  if (cacheFolder.isStamped(stats)) return stats.size === entry.size;
  if (require('../disk/is-copy.js')(entry, file)) return cacheFolder.stamp(file) ?? true;
  // A crash may leave a file empty.
  return stats.size > 0 && mayBeChanged(entry);
}

/**
 * @param {Entry} link
 * @param {string} draft
 * @param {string} root
 */
function writeLink(link, draft, root) {
  if (!isWindows) return disk.symlink(link.linkTarget, draft, 0);
  // There a symbolic link needs a privilege.
  const target = targetOf(link);
  if (target === undefined) return writeText(draft, '');
  if (target.isFolder) return disk.symlink(path.toNamespacedPath(mount.pathOf(target, root)), draft, WINDOWS_JUNCTION);
  return writeOut(target, draft, true);
}

/** @param {string} version */
function removeAbandonedDrafts(version) {
  namesIn(version).forEach((name) => {
    const stats = name.startsWith('draft-') ? statsOf(path.join(version, name)) : undefined;
    // A draft gets its stamp just before its name.
    const isOld = stats && !cacheFolder.isStamped(stats) && stats.modified < Date.now() / 1000 - ABANDONED_SECONDS;
    if (isOld) attempt(() => remove(path.join(version, name)));
  });
}

module.exports = { restore, restoreOne, removeAbandonedDrafts, mayBeChanged };

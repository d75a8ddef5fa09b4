// Makes the copies in the cache match the backpack.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { isLibrary, isForJavaScript } = require('../kinds.js');
const disk = require('../fs/disk.js');
const { statsOf, namesIn, writeText, remove } = require('../fs/files.js');
const cacheFolder = require('./cache-folder.js');
const { mayBeChanged } = require('./inherit.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const isWindows = process.platform === 'win32';
const WINDOWS_JUNCTION = 2;
const ABANDONED_SECONDS = 60 * 60;

/** @param {Entry} link */
const targetOf = (link) => mount.packedAt(mount.pathOf(link, mount.root));

/** @param {Entry} folder */
const isPackage = ({ name, parent }) =>
  parent?.name === 'node_modules' ? name[0] !== '@' : parent?.name[0] === '@' && parent.parent?.name === 'node_modules';

/**
 * @param {Entry} entry
 * @returns {boolean} whether it is or holds a library, leaving other packages aside
 */
const holdsNativeCode = (entry) =>
  entry.isFolder ? entry.name !== 'node_modules' && entry.children().some(holdsNativeCode) : isLibrary(entry.name);

/**
 * @param {Entry} top a file, or a folder with all that it holds and links to
 * @param {string} root
 * @param {boolean} isSparing whether to leave out the scripts and documents of packages without native code
 * @returns {string[]} the copies
 */
function restore(top, root, isSparing) {
  const seen = new Set();
  /** @type {string[]} */
  const files = [];
  /** @type {(entry: Entry, spares: boolean) => void} */
  function visit(entry, spares) {
    if (seen.has(entry) || (spares && !entry.isFolder && isForJavaScript(entry.name))) return;
    seen.add(entry);
    if (!spares || !entry.isFolder || entry === top) restoreOne(entry, root);
    if (entry.isFolder) {
      const sparesInside = isSparing && isPackage(entry) ? !holdsNativeCode(entry) : spares;
      return entry.children().forEach((child) => visit(child, sparesInside));
    }
    files.push(mount.pathOf(entry, root));
    const target = entry.isLink ? targetOf(entry) : undefined;
    // A server's own files are its mirror's business.
    const isMirrored = mount.home !== undefined && !mount.pathOf(target ?? entry, '').includes('node_modules');
    if (target !== undefined && !isMirrored) visit(target, isSparing);
  }
  visit(top, isSparing && top.isFolder);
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
    cacheFolder.publish(file, (draft) =>
      entry.isLink ? writeLink(entry, draft, root) : require('../fs/copy.js').writeOut(entry, draft, true),
    );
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
  if (require('../fs/is-copy.js')(entry, file)) return cacheFolder.stamp(file) ?? true;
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
  return require('../fs/copy.js').writeOut(target, draft, true);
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

module.exports = { restore, restoreOne, removeAbandonedDrafts, WINDOWS_JUNCTION };

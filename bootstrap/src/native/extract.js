// Puts packed files on the disk, for code that can't see the backpack. Every start checks what it
// needs again, since a cleaner may have deleted any part of it, or a kill have cut the work short.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const disk = require('../fs/disk.js');
const cacheFolder = require('./cache-folder.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const [MODE, SIZE, MTIME] = [1, 8, 12];
const [TYPE_MASK, FILE, FOLDER, LINK] = [0o170000, 0o100000, 0o040000, 0o120000];
const WINDOWS_JUNCTION = 2;
const ABANDONED_SECONDS = 60 * 60;
/** After this long a process looks again at what it has extracted. */
const TRUSTED_MILLISECONDS = 60_000;

/** @type {Map<Entry, number>} */
const checkedAt = new Map();
let hasRemovedDrafts = false;

/**
 * @param {Entry} entry
 * @param {string} root
 * @param {Set<Entry>} seen
 */
function restore(entry, root, seen) {
  if (seen.has(entry)) return;
  seen.add(entry);
  const file = mount.pathOf(entry, root);
  if (!isIntact(entry, file)) write(entry, file, root);
  if (entry.isFolder) for (const child of entry.children()) restore(child, root, seen);
  const target = entry.isLink ? mount.entryAt(mount.pathOf(entry)) : undefined;
  if (target !== undefined) restore(target, root, seen);
}

/**
 * @param {Entry} entry
 * @param {string} file
 */
function isIntact(entry, file) {
  const stats = disk.lstat(file, false, undefined, false);
  const type = stats && stats[MODE] & TYPE_MASK;
  if (entry.isLink) return type === LINK || (type === FILE && process.platform === 'win32');
  if (entry.isFolder) return type === FOLDER;
  const hasItsMode = process.platform === 'win32' || (stats?.[MODE] & entry.mode & 0o500) === (entry.mode & 0o500);
  return type === FILE && stats[SIZE] === entry.size && hasItsMode;
}

/**
 * @param {Entry} entry
 * @param {string} file
 * @param {string} root
 */
function write(entry, file, root) {
  if (!hasRemovedDrafts) removeAbandonedDrafts(path.dirname(root));
  if (entry.isFolder) return disk.mkdir(file, 0o755, true);
  disk.mkdir(path.dirname(file), 0o755, true);
  try {
    return cacheFolder.publish(file, (draft) =>
      entry.isLink ? writeLink(entry, draft, root) : require('../fs/copy.js').writeOut(entry, draft, true),
    );
  } catch (error) {
    // Windows won't replace a file that a faster process has already written and loaded.
    if (!isIntact(entry, file)) throw error;
  }
}

/**
 * @param {Entry} link
 * @param {string} draft
 * @param {string} root
 */
function writeLink(link, draft, root) {
  if (process.platform !== 'win32') return disk.symlink(link.linkTarget, draft, 0);
  // There a symbolic link needs a privilege.
  const target = mount.entryAt(mount.pathOf(link));
  if (target === undefined) return disk.writeFileUtf8(draft, '', require('node:fs').constants.O_CREAT, 0o644);
  if (target.isFolder) return disk.symlink(path.toNamespacedPath(mount.pathOf(target, root)), draft, WINDOWS_JUNCTION);
  return require('../fs/copy.js').writeOut(target, draft, true);
}

/** @param {string} version */
function removeAbandonedDrafts(version) {
  hasRemovedDrafts = true;
  for (const name of disk.readdir(version, 'utf8', false)) {
    const draft = path.join(version, name);
    const isOld =
      name.startsWith('draft-') &&
      disk.lstat(draft, false, undefined, false)?.[MTIME] < Date.now() / 1000 - ABANDONED_SECONDS;
    if (isOld) cacheFolder.remove(draft);
  }
}

/**
 * @param {Entry[]} entries
 * @returns {string} the copy of the app's root
 */
function extractAll(entries) {
  const root = path.join(cacheFolder.prepare(), mount.top.name);
  const seen = new Set();
  try {
    for (const entry of entries) {
      const isFresh = Date.now() < (checkedAt.get(entry) ?? -Infinity) + TRUSTED_MILLISECONDS;
      if (isFresh && entry.isFolder && disk.existsSync(mount.pathOf(entry, root))) continue;
      restore(entry, root, seen);
      checkedAt.set(entry, Date.now());
    }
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
const extract = (entry) => mount.pathOf(entry, extractAll([entry]));

/** @type {Entry[] | undefined} */
let surroundings;

/**
 * Extracts a file for native code, which may go on to any other: all of them, or those that `--unpack` named.
 * @param {Entry} entry
 */
function extractForNativeCode(entry) {
  if (!host.manifest.narrowed)
    return mount.pathOf(entry, extractAll(entry.isFolder ? [mount.top] : [mount.top, entry]));
  const { absolute } = require('../loader/compiled.js');
  surroundings ??= require('../payload.js')
    .pathList('unpack.json')
    .map((file) => /** @type {Entry} */ (mount.locate(absolute(file), false)));
  if (!entry.isFolder) return mount.pathOf(entry, extractAll([...surroundings, entry]));
  const folder = mount.pathOf(entry, extractAll(surroundings));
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

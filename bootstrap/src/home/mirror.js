// A server's tree in the cache. Its packages lie there, and its own programs and addons run from there,
// so they may seek the app's data there too. They find links to the home, and what they add is moved home.
'use strict';

const { dirname, join, toNamespacedPath } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { originals } = require('../internals.js');
const { isForJavaScript } = require('../kinds.js');
const disk = require('../fs/disk.js');
const { statsOf, namesIn, makeFolders, remove } = require('../fs/files.js');
const cacheFolder = require('../native/cache-folder.js');
const { restoreOne, WINDOWS_JUNCTION } = require('../native/restore.js');
const { home, HIDDEN } = require('./place.js');
const { roleOf, eachOwn } = require('./layout.js');
const notes = require('./notes.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('../native/extract.js').Reader} Reader */

/** @type {string | undefined} The tree, once this thread has used it. */
let used;
/** @type {Set<string>} The files that couldn't be moved home, which is said once. */
const stuck = new Set();
const W_OK = 2;

/**
 * @param {Entry} entry
 * @returns {boolean}
 */
const isOnlyData = (entry) =>
  !roleOf(entry).isCode && !roleOf(entry).isInstalled && (!entry.isFolder || entry.children().every(isOnlyData));

/**
 * @param {string} copy
 * @param {string} file in the home
 * @returns {boolean} whether the one now leads to the other. Windows allows that only for folders.
 */
function link(copy, file) {
  const stats = statsOf(copy);
  if (stats?.isLink) return true;
  if (stats !== undefined && !holdsOnlyCopies(copy)) return false;
  const isFolder = disk.internalModuleStat(file) === 1;
  attempt(() => {
    if (stats?.isFolder) remove(copy);
    makeFolders(dirname(copy));
    cacheFolder.publish(copy, (draft) => disk.symlink(toNamespacedPath(file), draft, isFolder ? WINDOWS_JUNCTION : 0));
  });
  return statsOf(copy)?.isLink === true;
}

/**
 * @param {string} copy
 * @returns {boolean}
 */
function holdsOnlyCopies(copy) {
  const stats = statsOf(copy);
  if (!stats?.isFolder) return stats === undefined || cacheFolder.isStamped(stats);
  return namesIn(copy).every((name) => holdsOnlyCopies(join(copy, name)));
}

/**
 * @param {Entry} entry
 * @param {string} root
 * @param {Reader} reader
 * @param {(entry: Entry, root: string, reader: Reader) => void} ensure extracts installed packages
 */
function reflect(entry, root, reader, ensure) {
  // The app's code runs from here if its home is read-only. Then native code must not be able to write here either.
  const sealed = mount.relocated && !home.holdsCode ? readOnlyFolders().map((folder) => mount.pathOf(folder, root)) : [];
  const setMode = (/** @type {number} */ mode) =>
    sealed.forEach((copy) => statsOf(copy)?.isFolder && attempt(() => disk.chmod(copy, mode)));
  const isFirst = used === undefined && host.parentState === undefined;
  used = root;
  for (let triesLeft = 5; ; triesLeft--) {
    try {
      setMode(0o755);
      if (isFirst) rescue(mount.top, root, true);
      update(entry, root, reader, ensure);
      break;
    } catch (/** @type {any} */ error) {
      // Another process has finished first, and sealed the folders.
      if (error.code !== 'EACCES' || triesLeft === 0) throw error;
    } finally {
      setMode(0o555);
    }
  }
  if (!isFirst) return;
  process.prependOnceListener('exit', () => rescue(mount.top, root, true));
  // No mode stops root, who is told at once instead.
  sealed.forEach((copy) => attempt(() => watch(copy, () => rescue(mount.top, root, false))));
}

/** @returns {Entry[]} those whose counterpart in the home can't be written to */
function readOnlyFolders() {
  /** @type {Entry[]} */
  const folders = [];
  eachOwn(mount.top, (entry, { file }) => {
    if (entry.isFolder && !attempt(() => disk.access(file, W_OK) ?? true)) folders.push(entry);
  });
  return folders;
}

/**
 * @param {string} folder on the disk
 * @param {() => void} onchange
 */
function watch(folder, onchange) {
  const watcher = new (host.internalBinding('fs_event_wrap').FSEvent)();
  watcher.onchange = onchange;
  (originals.watch ?? watcher.start).call(watcher, folder, false, false, 'utf8');
}

/** @type {typeof reflect} */
function update(entry, root, reader, ensure) {
  const { file, isCode, isInstalled } = roleOf(entry);
  const copy = mount.pathOf(entry, root);
  if (isInstalled) return ensure(entry, root, reader);
  if (isCode) return reader === 'addon' && isForJavaScript(entry.name) ? undefined : restoreOne(entry, root);
  const isAtHome = statsOf(file) !== undefined;
  if (isAtHome && isOnlyData(entry) && require('./copies.js').provide(entry) && link(copy, file)) return;
  if (statsOf(copy)?.isLink && !entry.isLink) disk.unlink(copy);
  if (notes.isReleased(entry) && !isAtHome) return void (holdsOnlyCopies(copy) && attempt(() => remove(copy)));
  restoreOne(entry, root);
  if (!entry.isFolder) return;
  entry.children().forEach((child) => update(child, root, reader, ensure));
  namesIn(file)
    .filter((name) => entry.child(name) === undefined && name !== HIDDEN && name !== 'node_modules')
    .forEach((name) => link(join(copy, name), join(file, name)));
}

/**
 * Moves home what native code has written into the tree, and leaves a link in its place.
 * @param {Entry} folder
 * @param {string} root
 * @param {boolean} isIdle whether nothing can have the files open, so that they may go to another device
 */
function rescue(folder, root, isIdle) {
  const place = mount.pathOf(folder, root);
  if (roleOf(folder).isInstalled || !statsOf(place)?.isFolder) return;
  namesIn(place).forEach((name) => {
    const entry = folder.child(name);
    const copy = join(place, name);
    const stats = statsOf(copy);
    if (entry?.isFolder) return rescue(entry, root, isIdle);
    if (!stats || stuck.has(copy) || stats.isLink || cacheFolder.isStamped(stats) || (entry && roleOf(entry).isCode)) return;
    const file = join(roleOf(folder).file, name);
    try {
      notes.announce();
      makeFolders(dirname(file));
      const other = statsOf(file);
      const shipped = join(mount.pathOf(folder, ''), name);
      if (other && other.modified > stats.modified) return isIdle && notes.setAside(copy, shipped);
      if (other && !isIdle) return;
      if (other) notes.setAside(file, shipped);
      (isIdle ? require('../fs/move.js') : disk.rename)(copy, file);
      link(copy, file);
    } catch {
      if (!isIdle && attempt(() => disk.access(dirname(file), W_OK) ?? true)) return;
      stuck.add(copy);
      notes.warn(`has written ${copy}, which is in a cache and may be lost. Make ${dirname(file)} writable.`);
    }
  });
}

/** @param {boolean} isIdle */
const rescueAll = (isIdle) => used !== undefined && rescue(mount.top, used, isIdle);

module.exports = { reflect, rescueAll };

// A read-only home can take no copies. Native code then gets a tree in the cache, with links to all that the home holds.
'use strict';

const { dirname, join, toNamespacedPath } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { originals } = require('../internals.js');
const setOf = require('../set-of.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, isWritable, WINDOWS_JUNCTION } = require('../disk/files.js');
const cacheFolder = require('../native/cache-folder.js');
const { restoreOne } = require('../native/restore.js');
const { home, checkout } = require('./layout.js');
const { placeOf, isInstalled } = require('./entries.js');
const say = require('./say.js');
const { lookUp } = require('./lookup.js');

/** @typedef {import('../backpack.js').Entry} Entry */

/** @type {Set<string>} */
const watched = new Set();
/** @type {Set<string>} */
const said = new Set();
/** @type {Set<Entry>} What the tree has, as far as the widest reader so far needs it. */
const done = new Set();

/** @param {string} folder */
function check(folder) {
  namesIn(folder).forEach((name) => {
    const file = join(folder, name);
    const stats = statsOf(join(folder, name));
    if (!stats?.isFile || cacheFolder.isStamped(stats) || said.has(file)) return;
    said.add(file);
    say(`native code has written ${file}, which is in a cache and may be lost. Make ${home.folder} writable.`);
  });
}

/**
 * No mode stops root, who is told at once instead.
 * @param {string} folder
 */
function watch(folder) {
  if (watched.has(folder) || host.parentState !== undefined) return;
  if (watched.size === 0) process.prependOnceListener('exit', () => attempt(() => watched.forEach(check)));
  watched.add(folder);
  const watcher = new (host.internalBinding('fs_event_wrap').FSEvent)();
  watcher.onchange = () => check(folder);
  (originals.watch ?? watcher.start).call(watcher, folder, false, false, 'utf8');
}

/**
 * @param {Entry} folder
 * @param {string} root
 * @param {(entry: Entry) => boolean} isWanted
 */
function fill(folder, root, isWanted) {
  const copy = mount.pathOf(folder, root);
  const place = placeOf(folder);
  const isOwn = !isInstalled(folder);
  if (isOwn) restoreOne(folder, root);
  if (isOwn) disk.chmod(copy, 0o755);
  const present = namesIn(place).filter((name) => name !== '.jpkg');
  setOf(present.concat(folder.children().map(({ name }) => name))).forEach((name) => {
    const entry = folder.child(name);
    const file = join(place, name);
    const link = join(copy, name);
    if (entry && done.has(entry)) return;
    const found =
      entry && (isOwn || present.includes(name)) ? lookUp(mount.pathOf(entry, mount.root), false) : undefined;
    const isLinked = present.includes(name) && (entry?.isFolder ? isWritable(file) : !found?.shows);
    const stats = statsOf(link);
    if (isLinked && entry?.isFolder) require('./overlay.js').prepare(file, { follow: true, depth: Infinity });
    if (isLinked && stats?.isLink) return;
    if (stats && cacheFolder.isStamped(stats) && (isLinked || found?.errno || (stats.isLink && !entry?.isLink)))
      disk.unlink(link);
    if (isLinked) {
      attempt(() => disk.mkdir(dirname(link), 0o755, true));
      attempt(() =>
        cacheFolder.publish(link, (draft) => disk.symlink(toNamespacedPath(file), draft, WINDOWS_JUNCTION)),
      );
    } else if (entry?.isFolder && !found?.errno) {
      fill(entry, root, isWanted);
      if (isInstalled(entry)) done.add(entry);
    } else if (entry && !found?.errno && isWanted(entry)) {
      restoreOne(entry, root);
      done.add(entry);
    }
  });
  // A write must fail here, as it would in the home.
  if (isOwn) disk.chmod(copy, 0o555);
  if (isOwn) attempt(() => watch(copy));
}

/**
 * @param {string} inner a canonical path
 * @param {(entry: Entry) => boolean} isWanted
 * @param {boolean} isWider whether more is wanted than the last time
 * @returns {string} that path in the tree
 */
module.exports = function standIn(inner, isWanted, isWider) {
  const base = cacheFolder.prepare();
  const root = join(base, mount.top.name);
  if (isWider || statsOf(root) === undefined) done.clear();
  for (let triesLeft = 5; ; triesLeft--) {
    try {
      fill(mount.top, root, isWanted);
      break;
    } catch (/** @type {any} */ error) {
      // Another process has finished first, and sealed the folders.
      if (error.code !== 'EACCES' || triesLeft === 0) throw error;
    }
  }
  // An addon's relative paths start at the real working folder.
  if (mount.cwd === base + checkout.slice(mount.base.length)) attempt(() => disk.chdir(`${mount.cwd}`));
  return base + inner.slice(mount.base.length);
};

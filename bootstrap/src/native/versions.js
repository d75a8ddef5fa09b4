// The folders of an app's versions in the cache. An addon or a program may have written the user's data
// there, so only what jpkg can make again is ever removed.
'use strict';

const { basename, dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const { pack } = require('../payload.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, makeFolders, remove } = require('../disk/files.js');
const cacheFolder = require('./cache-folder.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const UNUSED_SECONDS = 30 * 24 * 60 * 60;
/** What jpkg keeps beside the app's files. */
const JPKGS_OWN = /^(code-\d+|bin-\d+|draft-\d+-\w+|exec-probe)$/;
/** An empty folder, which the release that handed files on left in each version's. */
const SETTLED = 'settled';

/**
 * @param {string} folder a version's
 * @returns {{ folder: string, used: number }[]} the others, the last used first
 */
function othersThan(folder) {
  const isOther = (/** @type {string} */ name) =>
    name !== basename(folder) && name.length === cacheFolder.version.length && /^[0-9a-f]+$/.test(name);
  return namesIn(dirname(folder))
    .filter(isOther)
    .map((name) => join(dirname(folder), name))
    .map((other) => ({ folder: other, used: statsOf(other)?.modified ?? Infinity }))
    .sort((a, b) => b.used - a.used);
}

/**
 * Visits all that lies in a version's folder, each folder after what it holds.
 * @param {string} version
 * @param {(file: string, stats: NonNullable<ReturnType<typeof statsOf>>, entry: Entry | undefined) => void} visit is told what this build has there
 * @param {(file: string) => void} [visitOwn] gets jpkg's own files and folders instead
 */
function walk(version, visit, visitOwn) {
  /** @type {(folder: string, packed: Entry | undefined) => void} */
  const enter = (folder, packed) =>
    namesIn(folder).forEach((name) => {
      const file = join(folder, name);
      if (JPKGS_OWN.test(file.slice(version.length + 1))) return visitOwn?.(file);
      const stats = statsOf(file);
      const entry = packed?.isFolder ? packed.child(name) : undefined;
      // A server's tree is read-only where its home is.
      if (stats?.isFolder && visitOwn && !(stats.mode & 0o200)) attempt(() => disk.chmod(file, 0o755));
      if (stats?.isFolder) enter(file, entry);
      return stats && visit(file, stats, entry);
    });
  enter(version, pack.root.child('snapshot'));
}

/**
 * The first release stamped nothing, so there only a file that this build has too is known to be jpkg's.
 * @param {string} file
 * @param {NonNullable<ReturnType<typeof statsOf>>} stats
 * @param {Entry | undefined} entry
 */
const canBeMadeAgain = (file, stats, entry) =>
  cacheFolder.isStamped(stats) || (entry !== undefined && require('../disk/is-copy.js')(entry, file));

/** @param {string} folder a version's */
function clean(folder) {
  const used = statsOf(folder)?.modified ?? 0;
  const wasSettled = statsOf(join(folder, SETTLED)) !== undefined;
  walk(
    folder,
    (file, stats, entry) =>
      attempt(() => (stats.isFolder ? disk.rmdir(file) : canBeMadeAgain(file, stats, entry) && disk.unlink(file))),
    (file) => attempt(() => remove(file)),
  );
  if (attempt(() => disk.rmdir(folder) ?? true)) return;
  if (wasSettled) attempt(() => makeFolders(join(folder, SETTLED)));
  attempt(() => disk.utimes(folder, used, used));
}

/** @param {string} folder this version's */
function cleanUnused(folder) {
  othersThan(folder).forEach((other) => other.used < Date.now() / 1000 - UNUSED_SECONDS && clean(other.folder));
}

module.exports = { SETTLED, othersThan, walk, canBeMadeAgain, clean, cleanUnused };

// Earlier releases let native code write into the cache. The home takes those files over, once.
'use strict';

const { basename, dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { isCodeName } = require('../kinds.js');
const { statsOf, writeText } = require('../disk/files.js');
const { isDatabase } = require('../disk/databases.js');
const cacheFolder = require('./cache-folder.js');
const { mayBeChanged } = require('./restore.js');
const { SETTLED, othersThan, walk, canBeMadeAgain } = require('./versions.js');

/** Each of a server's homes takes the files for itself, since one may be a mere trial. */
const TAKEN = `taken${cacheFolder.homeSuffix}`;

/** @type {(version: string, name: string) => boolean} */
const has = (version, name) => statsOf(join(version, name)) !== undefined;

/** @returns {string[]} the versions that this app ran from and that nobody has taken over, the last used first */
function versions() {
  // The first release gave a server no folder of its own.
  const isOurs = (/** @type {string} */ version) => version.endsWith(cacheFolder.homeSuffix) || !has(version, SETTLED);
  return cacheFolder
    .existing()
    .flatMap((app) => othersThan(join(app, cacheFolder.version)))
    .sort((a, b) => b.used - a.used)
    .map(({ folder }) => folder)
    .filter((version) => has(version, mount.top.name) && !has(version, TAKEN) && isOurs(version));
}

/**
 * Extraction renamed each finished file into its folder, so only another writer leaves one newer than that.
 * @param {string} file
 */
const isNewerThanItsFolder = (file) => (statsOf(file)?.modified ?? 0) > (statsOf(dirname(file))?.modified ?? Infinity);

/**
 * @param {string} version
 * @returns {string[]} what isn't jpkg's there
 */
function usersFilesIn(version) {
  const isStamping = has(version, SETTLED);
  /** @type {string[]} */
  const files = [];
  walk(version, (file, stats, entry) => {
    if (!stats.isFile || file.startsWith(join(version, 'taken')) || canBeMadeAgain(file, stats, entry)) return;
    // Without stamps, a file that differs from this build's may just be the last build's.
    const mayBeData = isStamping || !(isCodeName(basename(file)) || file.includes('node_modules', version.length));
    if (
      isDatabase(file) ||
      (entry === undefined ? mayBeData : mayBeChanged(entry) && (isStamping || isNewerThanItsFolder(file)))
    )
      files.push(file);
  });
  return files;
}

/** @returns {{ folder: string, files: string[] } | undefined} */
function find() {
  const folder = versions()[0];
  const files = folder === undefined ? [] : usersFilesIn(folder);
  if (files.length === 0) markTaken(true);
  return files.length === 0 ? undefined : { folder, files };
}

/** @param {boolean} [wasNothing] lets the marks go with their folders */
function markTaken(wasNothing = false) {
  versions().forEach((version) => {
    attempt(() => writeText(join(version, TAKEN), ''));
    if (wasNothing) cacheFolder.stamp(join(version, TAKEN));
  });
}

module.exports = { find, markTaken };

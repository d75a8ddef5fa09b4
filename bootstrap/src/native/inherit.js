// An addon may keep the user's data beside the app's code, which is in the cache. A new version takes it along.
'use strict';

const { basename, dirname, join } = require('node:path');
const mount = require('../mount.js');
const { isCode, isCodeName } = require('../kinds.js');
const disk = require('../fs/disk.js');
const { statsOf, makeFolders, renameIfFree, uniqueName } = require('../fs/files.js');
const cacheFolder = require('./cache-folder.js');

/** @typedef {import('../backpack.js').Entry} Entry */

/**
 * Whether a changed copy of a packed file is the user's data, and not damage to be mended.
 * @param {Entry} entry
 */
const mayBeChanged = (entry) =>
  (mount.relocated || mount.home !== undefined) &&
  !entry.isFolder &&
  !entry.isLink &&
  !isCode(entry) &&
  !mount.pathOf(entry, '').includes('node_modules');

/**
 * Copies what others wrote into the folder of the version that ran last, once.
 * @param {string} folder this version's
 */
function inherit(folder) {
  if (statsOf(join(folder, cacheFolder.SETTLED)) !== undefined) return;
  const { othersThan, walk, canBeMadeAgain } = require('./versions.js');
  const last = othersThan(folder).find(
    (other) => other.folder.endsWith(cacheFolder.homeSuffix) && statsOf(join(other.folder, mount.top.name))?.isFolder,
  )?.folder;
  if (last !== undefined) {
    const isStamping = statsOf(join(last, cacheFolder.SETTLED)) !== undefined;
    walk(last, (file, stats, entry) => {
      if (!stats.isFile || canBeMadeAgain(file, stats, entry)) return;
      const rest = file.slice(last.length);
      const isUsers = isStamping
        ? entry === undefined || mayBeChanged(entry)
        : entry === undefined && !isCodeName(basename(file)) && !rest.includes('node_modules');
      if (!isUsers) return;
      const draft = join(folder, `draft-${uniqueName()}`);
      disk.copyFile(file, draft, 0);
      makeFolders(dirname(folder + rest));
      if (renameIfFree(draft, folder + rest)) disk.utimes(folder + rest, stats.modified, stats.modified);
    });
  }
  makeFolders(join(folder, cacheFolder.SETTLED));
}

module.exports = { inherit, mayBeChanged };

// Packed code finds packed files first, and then what the app or its operator has added. For a file on the disk that
// holds folder by folder, so that its own packages come before the app's, as by Node's rules.
'use strict';

const mount = require('../mount.js');

let isForDisk = false;

/**
 * @template T
 * @param {(isPackedOnly: boolean) => T} find fails by throwing, or with false
 */
function packedFirst(find) {
  if (mount.home === undefined) return find(false);
  try {
    const found = mount.forLoader(() => find(true));
    if (found || !mount.home.exists()) return found;
  } catch (error) {
    if (!mount.home.exists()) throw error; // node-do-not-add-exception-line
  }
  return find(false);
}

/**
 * @template T
 * @param {() => T} find
 */
const search = (find) => (isForDisk ? find() : packedFirst(find));

/**
 * @param {string[]} folders
 * @param {(folders: string[]) => string | false} findIn
 */
function searchFolders(folders, findIn) {
  if (mount.home === undefined || !Array.isArray(folders) || folders.length < 2)
    return packedFirst(() => findIn(folders));
  if (isForDisk)
    return folders.reduce(
      (found, folder) => found || packedFirst(() => findIn([folder])),
      /** @type {string | false} */ (false),
    );
  // Node remembers the folders that it has seen for a file on the disk.
  const mayBePacked = (/** @type {string} */ folder) => typeof mount.locatePacked(folder) !== 'number';
  return packedFirst((isPackedOnly) => findIn(isPackedOnly ? folders.filter(mayBePacked) : folders));
}

/**
 * @template T
 * @param {() => T} resolve whose searches are for a file on the disk
 */
function forDisk(resolve) {
  const before = isForDisk;
  isForDisk = true;
  try {
    return resolve();
  } finally {
    isForDisk = before;
  }
}

module.exports = { search, searchFolders, forDisk };

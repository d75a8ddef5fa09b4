// Packed code finds packed files first, and then what the app or its operator has added. A file on the disk sees
// both at once, so that its own packages come before the app's, as by Node's rules.
'use strict';

const mount = require('../mount.js');

let isForDisk = false;

/**
 * @template T
 * @param {() => T} find fails by throwing, or with false
 */
function search(find) {
  if (mount.home === undefined || isForDisk) return find();
  try {
    const found = mount.forLoader(find);
    if (found || !mount.home.exists()) return found;
  } catch (error) {
    if (!mount.home.exists()) throw error; // node-do-not-add-exception-line
  }
  return find();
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

module.exports = { search, forDisk };

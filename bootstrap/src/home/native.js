// Makes the home real enough for code that can't see the backpack.
'use strict';

const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../fs/disk.js');
const { makeFolders } = require('../fs/files.js');
const { home } = require('./place.js');
const { checkout, roleOf } = require('./layout.js');
const { drafts, spotOf } = require('./overlay.js');

let hasProvided = false;

/** An addon, or a packed program, may open any data file, or write into any of the app's folders. */
function beforeNativeCode() {
  if (hasProvided) return;
  hasProvided = true;
  if (!home.holdsCode) return;
  // What native code writes can't be seen, so this counts as the first write.
  require('./notes.js').announce();
  require('./copies.js').provide(mount.relocated ? mount.top : checkout);
}

/**
 * @param {string} folder a packed one
 * @returns {boolean} whether the process could move into its counterpart, where relative paths of native code belong
 */
function enter(folder) {
  const { entry, file, isBorrowed } = /** @type {import('./overlay.js').Spot} */ (spotOf(folder));
  if (entry === undefined || roleOf(entry).isInstalled) return false;
  if (!home.holdsCode && !isBorrowed && home.shared !== undefined) return false;
  if (mount.relocated) attempt(() => makeFolders(file));
  return attempt(() => disk.chdir(file) ?? true) === true;
}

let running = 0;

/** @returns {() => void} to be called once a child has ended, so that the app finds what it wrote */
function childStarts() {
  if (drafts.size > 0) require('./drafts.js').settleAll();
  running++;
  return () => {
    running--;
    if (hasProvided) require('./mirror.js').rescueAll(running === 0 && !mount.relocated);
  };
}

module.exports = { beforeNativeCode, enter, childStarts };

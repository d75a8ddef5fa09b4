// What the home needs to know of a packed entry, and of its copy.
'use strict';

const { posix, sep } = require('node:path');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { checkout, shippedCheckout, fileOf } = require('./layout.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const STEP = 1024 * 1024;

/** @param {Entry} entry */
const shippedPathOf = (entry) => mount.pathOf(entry, '').slice(1).replaceAll(sep, '/');
/** @param {string} shipped */
const canonicalOf = (shipped) => (shipped === '' ? mount.root : mount.root + sep + shipped.replaceAll('/', sep));
/** @param {string} shipped a path that this build may lack */
const fileAt = (shipped) => fileOf(canonicalOf(shipped));
/**
 * The home's notes count from the app's own folder, since the root of what ships may differ in the next build.
 * @param {string} shipped
 */
const toNoted = (shipped) => (shippedCheckout === '' ? shipped : posix.relative(`/${shippedCheckout}`, `/${shipped}`));
/** @param {string} noted */
const fromNoted = (noted) => (shippedCheckout === '' ? noted : posix.join(shippedCheckout, noted));
/** @param {Entry} entry */
const placeOf = (entry) => fileOf(mount.pathOf(entry, mount.root));

/**
 * @param {string} shipped
 * @returns {Entry | undefined} a link itself, and nothing behind one
 */
function entryOf(shipped) {
  const step = (/** @type {Entry | undefined} */ folder, /** @type {string} */ name) =>
    folder?.isFolder ? folder.child(name) : undefined;
  return shipped === '' ? mount.top : shipped.split('/').reduce(step, mount.top);
}

const ownPackage = /** @type {Entry} */ (mount.entryAt(checkout));

/**
 * @param {Entry} entry
 * @returns {boolean} whether it is in a node_modules folder, and not in the app's own package there
 */
const isInstalled = (entry) =>
  entry !== ownPackage &&
  entry !== mount.top &&
  (entry.name === 'node_modules' || isInstalled(/** @type {Entry} */ (entry.parent)));

const startHash = () => require('node:crypto').createHash('sha256');

/**
 * Tells whether two builds have the same at a path, however they are compressed.
 * @param {Entry} entry
 */
function hashOfEntry(entry) {
  if (entry.isFolder || entry.isLink) return entry.isLink ? `-> ${entry.linkTarget}` : 'folder';
  if (!entry.isCompressed) return entry.storedHash;
  const hash = startHash();
  require('../disk/parts.js')(entry, (part) => void hash.update(part));
  return hash.digest('hex');
}

/**
 * @param {string} file
 * @param {() => void} onProgress
 */
function hashOfFile(file, onProgress) {
  const fd = disk.open(file, 0, 0);
  const buffer = Buffer.allocUnsafe(STEP);
  try {
    const hash = startHash();
    for (let count; (count = disk.read(fd, buffer, 0, STEP, -1)) > 0; onProgress())
      hash.update(buffer.subarray(0, count));
    return hash.digest('hex');
  } finally {
    disk.close(fd);
  }
}

module.exports = {
  ownPackage,
  shippedPathOf,
  toNoted,
  fromNoted,
  fileAt,
  placeOf,
  entryOf,
  isInstalled,
  hashOfEntry,
  hashOfFile,
};

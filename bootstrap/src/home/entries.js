// What the home needs to know of a packed entry, and of its copy.
'use strict';

const { sep } = require('node:path');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { checkout, fileOf } = require('./layout.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const STEP = 1024 * 1024;

/** @param {Entry} entry */
const shippedPathOf = (entry) => mount.pathOf(entry, '').slice(1).replaceAll(sep, '/');
/** @param {string} shipped */
const canonicalOf = (shipped) => (shipped === '' ? mount.root : mount.root + sep + shipped.replaceAll('/', sep));
/** @param {string} shipped a path that this build may lack */
const fileAt = (shipped) => fileOf(canonicalOf(shipped));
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

/** @param {(start: number) => Uint8Array} read gives nothing at the end */
function hashOf(read) {
  const hash = require('node:crypto').createHash('sha256');
  for (let at = 0, part; (part = read(at)).length > 0; at += part.length) hash.update(part);
  return hash.digest('hex');
}

/**
 * Tells whether two builds have the same at a path, however they are compressed.
 * @param {Entry} entry
 */
function hashOfEntry(entry) {
  if (entry.isFolder || entry.isLink) return entry.isLink ? `-> ${entry.linkTarget}` : 'folder';
  if (!entry.isCompressed) return entry.storedHash;
  const slice = entry.open();
  return hashOf((at) => (at < entry.size ? slice(at, Math.min(entry.size, at + STEP)) : new Uint8Array()));
}

/**
 * @param {string} file
 * @param {() => void} onProgress
 */
function hashOfFile(file, onProgress) {
  const fd = disk.open(file, 0, 0);
  const buffer = Buffer.allocUnsafe(STEP);
  try {
    return hashOf((at) => (onProgress(), buffer.subarray(0, disk.read(fd, buffer, 0, STEP, at))));
  } finally {
    disk.close(fd);
  }
}

module.exports = { ownPackage, shippedPathOf, fileAt, placeOf, entryOf, isInstalled, hashOfEntry, hashOfFile };

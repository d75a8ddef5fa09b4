// The reads in which both layers have a say: a packed folder may have a counterpart on the disk.
'use strict';

const { dirname } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../fs/disk.js');
const { makeFolders } = require('../fs/files.js');
const { answer } = require('../fs/forms.js');
const listings = require('../fs/listings.js');
const { HIDDEN } = require('./place.js');
const { checkout, roleOf } = require('./layout.js');
const { spotOf, shownAt, isSearching } = require('./overlay.js');
const notes = require('./notes.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('./overlay.js').Spot & { entry: Entry }} Spot */
/** @typedef {import('../fs/dispatch.js').Call} Call */

const { W_OK } = host.internalBinding('constants').fs;

/**
 * @param {Spot} spot a packed folder's
 * @param {import('../fs/listings.js').Encoding} encoding
 * @returns {import('../fs/listings.js').Row[]}
 */
function rowsOf({ entry, file }, encoding) {
  const { isInstalled } = roleOf(entry);
  /** @type {Map<string, import('../fs/listings.js').Row>} */
  const rows = new Map();
  const keyOf = (/** @type {string | Buffer} */ name) => (typeof name === 'string' ? name : name.toString('latin1'));
  if (entry.name !== 'node_modules' && disk.internalModuleStat(file) === 1) {
    const { 0: names, 1: types } = disk.readdir(file, encoding, true);
    for (let i = 0; i < names.length; i++) rows.set(keyOf(names[i]), { name: names[i], type: types[i] });
  }
  if (entry === checkout) rows.delete(keyOf(listings.encode(HIDDEN, encoding)));
  const mayHaveLost = !isInstalled && notes.hasReleasedIn(entry);
  entry.children().forEach((child) => {
    const row = listings.rowOf(child, encoding);
    const isAbove = rows.has(keyOf(row.name)) && !child.isFolder;
    if (!isAbove && !(mayHaveLost && notes.isReleased(child))) rows.set(keyOf(row.name), row);
  });
  return Array.from(rows.keys())
    .sort()
    .map((key) => /** @type {import('../fs/listings.js').Row} */ (rows.get(key)));
}

/**
 * @param {Call} call
 * @param {string} file
 */
function onDisk(call, file) {
  call.args[0] = file;
  // Were a link here followed by hand, the packed files would be looked for behind it.
  return call.name === 'lstat' ? Reflect.apply(disk.stat, undefined, call.args) : call.onDisk(call.args);
}

/** @param {string} file */
function nearestOnDisk(file) {
  let folder = dirname(file);
  while (disk.internalModuleStat(folder) !== 1 && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

/**
 * @param {Call} call
 * @param {boolean} follow
 * @param {(call: Call) => unknown} ordinary answers from the one layer that has the path
 */
module.exports = function read(call, follow, ordinary) {
  const { name, args } = call;
  const spot = isSearching() || name === 'internalModuleStat' ? undefined : /** @type {Spot} */ (spotOf(call.file, follow));
  const asksToWrite = name === 'access' && (args[1] & ~0o7) === 0 && (args[1] & W_OK) !== 0;
  if (!spot?.entry || !(spot.entry.isFolder || asksToWrite || name === 'statfs') || !shownAt(spot)) return ordinary(call);
  const isOnDisk = spot.entry.isFolder && disk.internalModuleStat(spot.file) === 1;
  // A shared folder gets no copies. An app that finds a folder there won't make it, and may send an addon into it.
  const isProbe = name === 'existsSync' || name === 'access';
  if (isProbe && spot.isBorrowed && spot.entry.isFolder && mount.relocated && !roleOf(spot.entry).isInstalled)
    attempt(() => makeFolders(spot.file));
  if (name === 'statfs' || asksToWrite) return onDisk(call, isOnDisk ? spot.file : nearestOnDisk(spot.file));
  if (name === 'readdir') return answer(args, () => listings.list(rowsOf(spot, args[1]), args[2]));
  if (name.startsWith('opendir')) return answer(args, () => listings.handleOf((encoding) => rowsOf(spot, encoding)));
  const isAboutTheFolder = name === 'stat' || name === 'lstat' || name.startsWith('open');
  return isOnDisk && isAboutTheFolder && !roleOf(spot.entry).isInstalled ? onDisk(call, spot.file) : ordinary(call);
};

module.exports.rowsOf = rowsOf;

// A path that a server is about to change, and the steps that make the disk look as the app sees it.
'use strict';

const { dirname } = require('node:path');
const mount = require('../mount.js');
const disk = require('../fs/disk.js');
const textOf = require('../fs/path-text.js');
const isCopyOf = require('../fs/is-copy.js');
const { statsOf, makeFolders } = require('../fs/files.js');
const { withoutMarker } = require('../fs/forms.js');
const { home } = require('./place.js');
const { checkout, roleOf } = require('./layout.js');
const { drafts, spotOf, detour, shownAt, shows } = require('./overlay.js');
const notes = require('./notes.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('./overlay.js').Spot} Spot */
/** @typedef {import('../fs/dispatch.js').Call} Call */
/**
 * @typedef {Spot & { packed: Entry | undefined }} Target `packed` is the packed entry that the app sees there
 */

const copies = () => require('./copies.js');

/**
 * @param {number} errno
 * @param {string} syscall
 * @param {Call} call
 * @returns {never}
 */
function fail(errno, syscall, { file, args }) {
  const dest = /^(rename|link|symlink|copyfile)$/.test(syscall) ? textOf(args[1]) : undefined;
  throw require('../fs/errors.js').fsError(errno, syscall, file, dest);
}

/**
 * Locates a path that the call changes, and points the argument at its place on the disk.
 * @param {Call} call
 * @param {number} index
 * @param {boolean} follow
 * @returns {Target | undefined}
 */
function targetOf(call, index, follow) {
  const file = textOf(call.args[index]);
  const spot = spotOf(file, follow);
  if (spot === undefined) {
    call.args[index] = detour(file) ?? call.args[index];
    return undefined;
  }
  if (drafts.size > 0) require('./drafts.js').settleAll(spot.file);
  if (!spot.isDirect) call.args[index] = spot.file;
  return { ...spot, packed: shownAt(spot) };
}

/**
 * Makes the packed folder that a new file goes into.
 * @param {Target | undefined} target
 */
function makeRoom(target) {
  if (target === undefined) return;
  const { entry, nearest, depth, file, isBorrowed } = target;
  if (!isBorrowed) notes.announce();
  const folder = entry === undefined ? nearest : entry.parent;
  if (entry === checkout || !folder?.isFolder || (folder === checkout && home.shared === undefined)) return;
  let place = file;
  for (let i = Math.max(1, depth); i > 0; i--) place = dirname(place);
  if (disk.internalModuleStat(place) !== 1 && !notes.isReleased(folder)) makeFolders(place);
}

/**
 * Lets the disk's file be seen where a packed one doesn't give way by itself.
 * @param {Target | undefined} target
 */
function reveal(target) {
  const entry = target?.packed;
  if (entry !== undefined && !entry.isFolder && shows(entry, /** @type {Target} */ (target).file, false)) release(entry);
}

/** @param {Entry} entry */
function release(entry) {
  notes.announce();
  if (entry !== checkout) notes.release(entry);
}

/**
 * @param {Target | undefined} target
 * @returns {boolean} whether it is a part of an installed package that stays read-only
 */
const isSealed = (target) =>
  target?.packed !== undefined && roleOf(target.packed).isInstalled && (roleOf(target.packed).isCode || target.packed.isLink);

/**
 * Puts what the app sees at a path on the disk, so that it can be changed there.
 * @param {Target | undefined} target
 */
function copyUp(target) {
  if (target?.packed === undefined) return;
  const { packed, file } = target;
  makeRoom(target);
  // The app has not seen this file, so it must not build on it.
  const isUnseen = !packed.isFolder && statsOf(file) !== undefined && !notes.isReleased(packed);
  if (isUnseen && !isCopyOf(packed, file)) notes.setAside(file, mount.pathOf(packed, ''));
  copies().copyOut(packed, file);
  reveal(target);
}

/**
 * @param {Target} target
 * @returns {boolean} whether a packed file is there, or a copy of one that nobody has changed
 */
function isFirstWrite({ entry, packed, file, isBorrowed }) {
  if (entry === undefined || entry.isFolder || entry.isLink || isBorrowed) return packed !== undefined;
  const stats = statsOf(file);
  if (packed !== undefined || stats?.size !== entry.size) return packed !== undefined;
  return copies().listed().has(require('./layout.js').shippedPathOf(entry)) && isCopyOf(entry, file);
}

/**
 * Replaces a file as a whole, so that a kill leaves the old contents or the new.
 * @param {Target} target
 * @param {(draft: string) => void} write
 */
function replace(target, write) {
  makeRoom(target);
  require('./drafts.js').withDraft(target.file, (draft) => {
    write(draft);
    disk.rename(draft, target.file);
  });
  reveal(target);
}

/**
 * Calls the binding at once, whatever form the app asked for.
 * @param {Call} call
 * @param {string} file
 * @param {number} [index]
 */
function now(call, file, index = 0) {
  const args = withoutMarker(call.args);
  args[index] = file;
  return call.onDisk(call.name === 'openFileHandle' ? [args[0], args[1], args[2], undefined, {}] : args);
}

/** @param {Target} target a packed folder's */
const isEmpty = (target) => require('./reads.js').rowsOf(/** @type {any} */ (target), 'utf8').length === 0;

module.exports = { fail, targetOf, makeRoom, reveal, release, isSealed, copyUp, isFirstWrite, replace, now, isEmpty };

// Where each packed entry of a server lies: the app's own files at the home, installed packages under the root.
'use strict';

const { join, sep } = require('node:path');
const mount = require('../mount.js');
const { isCode } = require('../kinds.js');
const { home, hidden } = require('./place.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/**
 * @typedef {object} Role
 * @property {string} path the one that the app knows it by
 * @property {string} file its counterpart on the disk
 * @property {boolean} isInstalled whether it is in a node_modules folder
 * @property {boolean} isOutput whether it is in a folder of build output
 * @property {boolean} isCode
 * @property {boolean} isMounted whether the app's own files in it lie at their counterparts
 */

const server = /** @type {Required<Manifest>} */ (host.manifest).server;

/**
 * @param {string} shipped
 * @returns {Entry | undefined}
 */
function entryOf(shipped) {
  const step = (/** @type {Entry | undefined} */ folder, /** @type {string} */ name) =>
    name === '' ? folder : folder?.isFolder ? folder.child(name) : undefined;
  return shipped.split('/').reduce(step, mount.top);
}

/** The packed folder that the home stands for. */
const checkout = /** @type {Entry} */ (entryOf(server.checkout));
/** What stands for the rest of a workspace, since the folders above the home aren't the app's. */
const workspace = join(hidden, 'workspace');
const outputs = server.outputs.map(entryOf);

/** @type {Map<Entry, Role>} */
const roles = new Map();

/**
 * @param {Entry} entry
 * @returns {Role}
 */
function roleOf(entry) {
  let role = roles.get(entry);
  if (role !== undefined) return role;
  const parent = entry === mount.top ? undefined : roleOf(/** @type {Entry} */ (entry.parent));
  const isInstalled = entry !== checkout && (parent?.isInstalled === true || entry.name === 'node_modules');
  const isMounted = home.holdsCode && (entry === checkout || (parent?.isMounted ?? mount.relocated));
  const file = entry === checkout ? home.folder : parent ? parent.file + sep + entry.name : workspace;
  role = {
    path: isMounted && !isInstalled ? file : mount.pathOf(entry, mount.root),
    file,
    isInstalled,
    isOutput: outputs.includes(entry) || parent?.isOutput === true,
    isCode: isCode(entry),
    isMounted,
  };
  roles.set(entry, role);
  return role;
}

/**
 * Visits the app's own entries, each folder before what it holds.
 * @param {Entry} entry
 * @param {(entry: Entry, role: Role) => void} visit
 */
function eachOwn(entry, visit) {
  if (roleOf(entry).isInstalled) return;
  visit(entry, roleOf(entry));
  if (entry.isFolder) entry.children().forEach((child) => eachOwn(child, visit));
}

/** @param {Entry} entry */
const shippedPathOf = (entry) => mount.pathOf(entry, '').slice(1).replaceAll(sep, '/');

module.exports = { checkout, workspace, entryOf, roleOf, eachOwn, shippedPathOf };

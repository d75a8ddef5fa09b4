// The packages that a file on the disk gets from the executable: the entry's own, and those that it declares.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const DECLARING = ['dependencies', 'optionalDependencies', 'peerDependencies', 'devDependencies'];
const { manifest } = host;

/** @param {string} folder */
function packageIn(folder) {
  const file = path.join(folder, 'package.json');
  const read = () => mount.entryAt(file)?.text() ?? host.internalBinding('fs').readFileUtf8(file, 0);
  return attempt(() => JSON.parse(read().replace(/^\ufeff/, '')));
}

/**
 * @param {Entry | undefined} entry
 * @returns {Entry[]} itself and the folders above it
 */
const upwardsFrom = (entry) =>
  entry === undefined ? [] : [entry, ...(entry === mount.top ? [] : upwardsFrom(entry.parent))];

/** The entry's own package first. Then those around it, such as the app that an installed command starts. */
const own = [manifest.entry, manifest.folder ?? (manifest.server ?? manifest.package)?.checkout ?? '']
  .flatMap((shipped) => upwardsFrom(mount.entryAt(mount.absolute(shipped))))
  .filter((entry) => entry.isFolder && entry.child('package.json') !== undefined)
  .map((folder) => ({ folder, json: packageIn(mount.pathOf(folder)) ?? {} }));

/**
 * @param {string} name
 * @param {string} onDisk the folder in which the importer finds it
 * @returns {string | undefined} the packed package that takes its place, so that there is one copy
 */
function insteadOf(name, onDisk) {
  const packed = own.find(({ json }) => json.name === name);
  return packed && packageIn(onDisk)?.version === packed.json.version ? mount.pathOf(packed.folder) : undefined;
}

/**
 * @param {string} name
 * @returns {string | undefined} the packed package for an importer that finds none
 */
function forLackOf(name) {
  const declaring = own.filter(({ json }) => DECLARING.some((field) => Object.hasOwn(json[field] ?? {}, name)));
  const installed = declaring
    .flatMap(({ folder }) => upwardsFrom(folder))
    // A tool that was built in an app's node_modules ships with that app's packages, but not its package.json.
    .concat(
      mount.top.child('package.json') === undefined && manifest.entry.startsWith('node_modules/') ? mount.top : [],
    )
    .map((folder) => mount.entryAt(path.join(mount.pathOf(folder), 'node_modules', name)));
  const packed = own.find(({ json }) => json.name === name)?.folder ?? installed.find(Boolean);
  return packed && mount.pathOf(packed);
}

/** @param {string} specifier */
const isOwn = (specifier) => own.some(({ json }) => `${specifier}/`.startsWith(`${json.name}/`));

module.exports = { isOwn, insteadOf, forLackOf };

// The disk above, and the backpack below. Nothing here imitates a write: it copies, and the kernel does the rest.
'use strict';

const { dirname, isAbsolute, sep } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { statsOf } = require('../disk/files.js');
const { home, fileOf } = require('./layout.js');
const { placeOf, isInstalled } = require('./entries.js');
const { make } = require('./folders.js');
const say = require('./say.js');
const { lookUp, isUncopied, isStale } = require('./lookup.js');
const record = require('./record.js');

/** @typedef {import('../backpack.js').Entry} Entry */

/** A server may be asked for any number of paths, of any length. */
const MAX_REMEMBERED = { paths: 4096, length: 1024 };

/** @type {Map<string, import('./lookup.js').Place>} What only the backpack answers, while the disk lacks the gap. */
const remembered = new Map();
let rememberedUnder = -1;

/** @param {string} file */
function recall(file) {
  const key = isAbsolute(file) ? file : `${attempt(process.cwd)}${sep}${file}`;
  const known = remembered.get(key);
  if (
    known?.gap !== undefined &&
    statsOf(known.gap) === undefined &&
    (record.refresh(), record.version() === rememberedUnder)
  )
    return known;
  const place = lookUp(file, true);
  if (!place?.shows || place.gap === undefined || key.length > MAX_REMEMBERED.length) return place;
  if (record.version() !== rememberedUnder || remembered.size >= MAX_REMEMBERED.paths) remembered.clear();
  rememberedUnder = record.version();
  remembered.set(key, place);
  return place;
}

/** @type {Home['locate']} */
function locate(file, follow) {
  const place = follow ? recall(file) : lookUp(file, false);
  if (place === undefined) return undefined;
  return place.errno ?? (place.shows ? place.entry : place.isDirect ? undefined : place.file);
}

/** @type {Home['contentsOf']} */
function contentsOf(file) {
  const place = lookUp(file, true);
  if (
    !place?.entry?.isFolder ||
    place.errno !== undefined ||
    !(place.shows || disk.internalModuleStat(place.file) === 1)
  )
    return undefined;
  record.refresh();
  return { packed: place.entry.children().filter(isUncopied), folder: place.shows ? undefined : place.file };
}

/** @type {Home['nearestOnDisk']} */
function nearestOnDisk(file) {
  let folder = lookUp(file, true)?.file;
  while (folder !== undefined && disk.internalModuleStat(folder) !== 1 && folder !== dirname(folder))
    folder = dirname(folder);
  return folder;
}

/**
 * @param {Entry} entry
 * @param {number} depth
 * @returns {Entry[]} the files, links and empty folders at and below it
 */
function leavesOf(entry, depth) {
  if (!entry.isFolder || entry.second === 0) return [entry];
  return depth === 0 ? [] : entry.children().flatMap((child) => leavesOf(child, depth - 1));
}

/** @type {Home['prepare']} */
function prepare(file, { follow, creates = false, removes = false, depth = removes ? Infinity : 0 }) {
  const place = lookUp(file, follow);
  if (place === undefined) return undefined;
  isOnDisk.clear();
  const { entry, errno, shows } = place;
  if (errno !== undefined && !creates) return errno;
  // Of a path that leads nowhere, the kernel needs only the last name that exists.
  if (entry !== undefined && entry !== mount.top.parent && (errno === undefined || shows)) {
    const leaves = leavesOf(entry, errno === undefined ? depth : 0);
    if (leaves.length > 0) require('./copy.js').copy(leaves, removes ? 'remove' : 'change');
  }
  if (shows && entry === mount.top.parent) make(fileOf(mount.base));
  else if (shows && entry?.isFolder) require('./copy.js').makeFolder(entry);
  return place.isDirect ? undefined : place.file + (file.endsWith(sep) && !place.file.endsWith(sep) ? sep : '');
}

/**
 * Whether the home holds something else than the packed file. Of a package's, only the size is compared.
 * @param {Entry} entry
 * @param {string} file
 */
function differs(entry, file) {
  const stats = statsOf(file, 'stat');
  return (
    stats !== undefined &&
    !(isInstalled(entry) ? stats.size === entry.size : require('../disk/is-copy.js')(entry, file))
  );
}

/** @type {Map<Entry, boolean>} Since the app's last write. A start would otherwise ask the disk for each module. */
const isOnDisk = new Map();

/** @param {Entry} entry */
function hasPackagesOnDisk(entry) {
  let folder = entry;
  while (folder.name !== 'node_modules') folder = /** @type {Entry} */ (folder.parent);
  if (!isOnDisk.has(folder)) isOnDisk.set(folder, statsOf(placeOf(folder)) !== undefined);
  return isOnDisk.get(folder);
}

/** @type {Home['passOver']} */
function passOver(entry) {
  if (isInstalled(entry) && !hasPackagesOnDisk(entry)) return;
  const file = placeOf(entry);
  if (home.passedOver?.includes(`<${file}>`) || !differs(entry, file)) return;
  const stats = statsOf(file);
  if (stats === undefined || isStale(entry, stats)) return;
  home.passedOver = `${home.passedOver ?? ''}<${file}>`;
  say(`${file} is passed over: the app loads the one in its executable.`);
}

module.exports = { locate, contentsOf, nearestOnDisk, prepare, differs, passOver };

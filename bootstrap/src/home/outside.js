// Gives real files to what can't see the backpack: an addon, or another program.
'use strict';

const { dirname, join, relative, toNamespacedPath } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { isScript, isForJavaScript } = require('../kinds.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, claim, allowsPrograms, WINDOWS_JUNCTION } = require('../disk/files.js');
const { home, hidden, checkout, canonical, spell, fileOf } = require('./layout.js');
const { placeOf, entryOf, isInstalled } = require('./entries.js');
const { make } = require('./folders.js');
const say = require('./say.js');
const { lookUp, isUncopied, isStale } = require('./lookup.js');
const copy = require('./copy.js');
const record = require('./record.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const { manifest } = host;
const base = mount.realBase;
/** Each gets all that those before it get. @type {Reader[]} */
const READERS = ['addon', 'program', 'anything'];
/** @type {{ rank: number, witness?: string }} What this thread has provided, and a file of it that a cleaner would take. */
let provided = { rank: -1 };
/** @type {Set<Entry> | undefined} */
const unpacked = manifest.narrowed ? new Set(require('../payload.js').pathList('unpack.json').flatMap((path) => entryOf(path) ?? [])) : undefined;

/**
 * @param {Entry} entry
 * @param {Reader} reader
 */
function isFor(entry, reader) {
  if (unpacked !== undefined && (isInstalled(entry) || !manifest.server)) return unpacked.has(entry);
  // A command's addon may be a resolver or a compiler, which reads scripts too.
  if (!manifest.server || reader === 'anything') return true;
  if (!isInstalled(entry)) return reader === 'program' || !isScript(entry.name);
  return manifest.relocated && !isForJavaScript(entry.name) && entry.name !== 'package.json';
}

/**
 * @param {Entry} folder
 * @param {Reader} reader
 * @param {Entry[]} missing gets the entries that the reader needs and the disk lacks
 */
function findMissing(folder, reader, missing) {
  const present = new Set(namesIn(placeOf(folder)));
  folder.children().forEach((child) => {
    if (child.isFolder && child.second > 0) findMissing(child, reader, missing);
    else if (!present.has(child.name) && isFor(child, reader)) missing.push(child);
    else if (isInstalled(child) && present.has(child.name)) provided.witness ??= placeOf(child);
  });
  // Native code may write into a folder of which it needs nothing.
  if (present.size === 0 && !isInstalled(folder) && (record.refresh(), isUncopied(folder))) attempt(() => make(placeOf(folder)));
  return missing;
}

/** @param {Entry[]} entries */
function provide(entries) {
  const groups = Map.groupBy(entries, (entry) => entry.parent);
  groups.forEach((group, folder) => {
    try {
      copy(group, isInstalled(group[0]) ? 'lend' : 'provide');
    } catch (/** @type {any} */ error) {
      if (!/^(EACCES|EPERM|EROFS)$/.test(error.code)) throw error;
      say(`native code won't find the app's files in ${placeOf(/** @type {Entry} */ (folder))}: ${error.message}`);
    }
  });
}

/**
 * @param {string} link
 * @param {string} folder
 */
function linkTo(link, folder) {
  if (link === folder || attempt(() => disk.realpath(link, 'utf8')) === disk.realpath(folder, 'utf8')) return;
  make(dirname(link));
  attempt(() => disk.unlink(link));
  const target = link.startsWith(hidden) && process.platform !== 'win32' ? relative(dirname(link), folder) : toNamespacedPath(folder);
  attempt(() => disk.symlink(target, link, WINDOWS_JUNCTION));
}

/** @returns {string} a folder on the disk that is laid out as /snapshot is */
function realBase() {
  const top = fileOf(mount.base);
  if (manifest.server) {
    make(fileOf(mount.root));
    linkTo(join(top, mount.top.name), fileOf(mount.root));
    linkTo(fileOf(mount.root) + checkout.slice(mount.root.length), home.folder);
  }
  if (base === undefined || base === top) return top;
  if (!claim(dirname(base))) throw new Error(`${dirname(base)} is no longer this user's alone.`);
  linkTo(base, top);
  return base;
}

/** @type {Home['realize']} */
module.exports = function realize(file, reader, runs = false) {
  const inner = /** @type {string} */ (canonical(mount.normalize(file), true));
  const entry = mount.entryAt(inner);
  if (home.isReadOnly) return require('./stand-in.js')(inner, (each) => each === entry || isFor(each, reader));
  const rank = READERS.indexOf(reader);
  if (rank > provided.rank || (provided.witness && statsOf(provided.witness) === undefined)) {
    provided = { rank: Math.max(rank, provided.rank) };
    const missing = findMissing(mount.top, READERS[provided.rank], []);
    provide(missing);
    provided.witness ??= missing.filter(isInstalled).map(placeOf)[0];
  }
  const place = lookUp(inner, true);
  if (entry !== undefined && (place?.shows || unpacked) && entry !== mount.top && inner !== checkout) require('./overlay.js').prepare(inner, { follow: true, depth: Infinity });
  if (runs && entry !== undefined) {
    const stats = statsOf(placeOf(entry));
    const isForeign = stats === undefined || isStale(entry, stats) || (reader === 'addon' && require('./overlay.js').differs(entry, placeOf(entry)));
    if (reader === 'addon' && isForeign) require('./overlay.js').passOver(entry);
    if ((isForeign && (stats !== undefined || reader === 'addon')) || attempt(() => allowsPrograms(hidden)) === false) return undefined;
  }
  const isPlain = checkout === mount.root && spell(inner) === fileOf(inner);
  if (isPlain) return fileOf(inner);
  const top = realBase();
  return spell(inner) === inner ? (manifest.server && inner.startsWith(checkout) ? fileOf(inner) : top + inner.slice(mount.base.length)) : spell(inner);
};

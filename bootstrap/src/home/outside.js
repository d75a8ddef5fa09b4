// Gives real files to what can't see the backpack: an addon, or another program.
'use strict';

const { dirname, join, relative, toNamespacedPath } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { isScript, isForJavaScript } = require('../kinds.js');
const setOf = require('../set-of.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, claim, allowsPrograms, WINDOWS_JUNCTION } = require('../disk/files.js');
const { home, hidden, checkout, isIn, canonical, spell, fileOf } = require('./layout.js');
const { placeOf, entryOf, isInstalled } = require('./entries.js');
const { make } = require('./folders.js');
const say = require('./say.js');
const { lookUp, isUncopied, isStale } = require('./lookup.js');
const { prepare, differs, passOver } = require('./overlay.js');
const { copy, makeFolder } = require('./copy.js');
const record = require('./record.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const { manifest } = host;
const base = mount.realBase;
/** Each gets all that those before it get. @type {Reader[]} */
const READERS = ['addon', 'program', 'anything'];
/**
 * Whom this thread has provided for, and one of those files, whose loss means that others are lost too.
 * @type {{ reader?: Reader, isWhole?: boolean, witness?: string }}
 */
let provided = {};
/** @type {Set<Entry> | undefined} */
const unpacked = manifest.narrowed
  ? setOf(
      require('../payload.js')
        .pathList('unpack.json')
        .flatMap((path) => entryOf(path) ?? []),
    )
  : undefined;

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
  const present = setOf(namesIn(placeOf(folder)));
  folder.children().forEach((child) => {
    if (child.isFolder && child.second > 0) findMissing(child, reader, missing);
    else if (!present.has(child.name) && isFor(child, reader)) missing.push(child);
    else if (isInstalled(child) && present.has(child.name)) provided.witness ??= placeOf(child);
  });
  // Native code may write into a folder of which it needs nothing.
  if (present.size === 0 && !isInstalled(folder) && (record.refresh(), isUncopied(folder)))
    attempt(() => makeFolder(folder));
  return missing;
}

/** @param {Entry[]} entries */
function provide(entries) {
  // One folder may be read-only, and some disks take no links.
  Map.groupBy(setOf(entries), (entry) => (entry.isLink ? entry : entry.parent)).forEach((group, failing) => {
    try {
      copy(group, isInstalled(group[0]) ? 'lend' : 'provide');
    } catch (/** @type {any} */ error) {
      if (!/^(EACCES|EPERM|EROFS|ENOTSUP)$/.test(error.code)) throw error;
      say(`native code won't find what is packed at ${placeOf(/** @type {Entry} */ (failing))}: ${error.message}`);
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
  const target =
    link.startsWith(hidden) && process.platform !== 'win32'
      ? relative(dirname(link), folder)
      : toNamespacedPath(folder);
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

/**
 * Whether the home's file is the one to run. An addon that shipped is loaded as it shipped, like a script.
 * @param {Entry} entry
 * @param {Reader} reader
 */
function mayRunAtHome(entry, reader) {
  const stats = statsOf(placeOf(entry));
  if (reader === 'addon' && differs(entry, placeOf(entry))) return passOver(entry) ?? false;
  const isUsable = stats === undefined ? reader !== 'addon' : !isStale(entry, stats);
  return isUsable && attempt(() => allowsPrograms(hidden)) !== false;
}

/** @param {string} inner a canonical path */
function realPathOf(inner) {
  const shown = spell(inner);
  if (checkout === mount.root && shown === fileOf(inner)) return shown;
  const top = realBase();
  if (shown !== inner) return shown;
  return manifest.server && isIn(inner, checkout) ? fileOf(inner) : top + inner.slice(mount.base.length);
}

/** @type {Home['realize']} */
module.exports = function realize(file, reader, runs = false) {
  const inner = /** @type {string} */ (canonical(mount.normalize(file), true));
  const entry = mount.entryAt(inner);
  const isWider = READERS.indexOf(reader) > READERS.indexOf(/** @type {Reader} */ (provided.reader));
  const widest = (provided.reader = isWider ? reader : /** @type {Reader} */ (provided.reader));
  if (home.isReadOnly)
    return require('./stand-in.js')(inner, (each) => each === entry || isFor(each, widest), isWider || runs);
  if (isWider || !provided.isWhole || (provided.witness && statsOf(provided.witness) === undefined)) {
    provided = { reader: widest };
    const missing = findMissing(mount.top, widest, []);
    provide(missing);
    provided.witness ??= missing.filter(isInstalled).map(placeOf)[0];
    provided.isWhole = true;
  }
  const isPart = entry !== undefined && entry !== mount.top && inner !== checkout;
  if (isPart && (unpacked !== undefined || lookUp(inner, true)?.shows))
    prepare(inner, { follow: true, depth: Infinity });
  return runs && entry !== undefined && !mayRunAtHome(entry, reader) ? undefined : realPathOf(inner);
};

// Follows a path through both layers, a name at a time, since a link in either may lead into the other.
'use strict';

const { dirname, resolve, sep } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { examine, statsOf } = require('../disk/files.js');
const { packedTime } = require('../fs/stats.js');
const { checkout, isIn, canonical, spell, fileOf } = require('./layout.js');
const { ownPackage, shippedPathOf } = require('./entries.js');
const record = require('./record.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('../disk/files.js').Stats} Stats */
/**
 * Where a path leads.
 * @typedef {object} Place
 * @property {string} file on the disk
 * @property {boolean} isDirect whether the kernel gets there by the path as it was given
 * @property {Entry} [entry] what is packed there or, with `errno`, at the last name that exists
 * @property {boolean} [shows] whether the app sees that entry, and not the disk
 * @property {number} [errno] why there is nothing
 * @property {number} [namesLeft] with `errno`, how many names follow the one that failed
 * @property {string} [gap] the first name on the way that the disk lacks, if that way is plain
 */

const MAX_LINKS = 40;
const { manifest } = host;
const snapshot = /** @type {Entry} */ (mount.top.parent);
const uv = () => host.internalBinding('uv');
/** @type {(file: string, isDirect: boolean) => Place} */
const onDisk = (file, isDirect) => ({
  file,
  isDirect,
  entry: undefined,
  shows: false,
  errno: undefined,
  gap: undefined,
});

/**
 * Whether an entry that the disk lacks has never been there. The record must be fresh.
 * @param {Entry} entry
 * @returns {boolean}
 */
function isUncopied(entry) {
  if (record.isEmpty() || entry === ownPackage) return true;
  if (entry.isFolder && entry.second > 0) return entry.children().some(isUncopied);
  const row = record.rowAt(shippedPathOf(entry));
  return row === undefined || row.isSpare === true || record.isUnfinished(row);
}

/**
 * Whether a file is another build's copy that nobody has changed.
 * @param {Entry} entry
 * @param {Stats} stats
 */
function isStale(entry, stats) {
  if (!stats.isFile || entry.isFolder || entry.isLink) return false;
  // This build's own copies have its time, which saves reading the record.
  if (stats.size === entry.size && Math.abs(stats.modified - packedTime()) < 0.001) return false;
  record.refresh();
  const row = record.rowAt(shippedPathOf(entry));
  return row?.time === stats.modified && row.size === stats.size && !entry.storedHash.startsWith(`${row.blob}`);
}

/**
 * @param {string} file an absolute path
 * @returns {string | undefined} its canonical form, unless it is the disk's alone
 */
function ours(file) {
  const inner = canonical(file);
  if (inner !== undefined) return inner;
  const borrowed = canonical(file, true);
  if (borrowed === undefined || disk.existsSync(file)) return undefined;
  // The folders above the home aren't the app's, so what they really hold comes first.
  const isKnown = mount.entryAt(borrowed) !== undefined || disk.existsSync(fileOf(borrowed));
  return isKnown || !disk.existsSync(dirname(file)) ? borrowed : undefined;
}

/**
 * @param {string} given
 * @param {boolean} follow whether to follow a link in the last segment
 * @returns {Place | undefined} nothing if the path never meets the app
 */
function lookUp(given, follow) {
  const absolute = attempt(() =>
    sep === '\\' ? mount.normalize(given) : given[0] === '/' ? given : `${process.cwd()}/${given}`,
  );
  if (absolute === undefined || given === '') return undefined;
  const isDirect = given[0] === '/' || mount.cwd === undefined;
  const start = ours(absolute) === undefined ? mount.normalize(absolute) : absolute;
  if (ours(start) === undefined) return isDirect ? undefined : onDisk(start, isDirect);
  return walk(start, follow, isDirect, MAX_LINKS);
}

/**
 * @param {string} absolute
 * @param {boolean} follow
 * @param {boolean} wasDirect
 * @param {number} links how many more may be followed
 * @returns {Place}
 */
function walk(absolute, follow, wasDirect, links) {
  const whole = ours(absolute);
  if (whole === undefined) return onDisk(absolute, wasDirect);
  const isDirect = wasDirect && fileOf(whole) === absolute;
  const isPlain = links === MAX_LINKS && canonical(absolute) !== undefined;
  const startsAtHome = manifest.server !== undefined && isIn(whole, checkout);
  let inner = startsAtHome ? checkout : mount.base;
  const names = whole.slice(inner.length).split(sep).slice(1);
  /** @type {Entry | undefined} */
  let entry = startsAtHome ? ownPackage : snapshot;
  let shows = false;
  let isFolder = true;
  /** @type {string | undefined} */
  let gap;
  if (names.length === 0 || !startsAtHome) shows = disk.internalModuleStat(fileOf(inner)) !== 1;

  for (let i = 0; i < names.length; i++) {
    const rest = () => (i + 1 < names.length ? sep + names.slice(i + 1).join(sep) : '');
    const nothing = (/** @type {number} */ errno) => ({
      file: fileOf(inner) + sep + names[i] + rest(),
      isDirect,
      entry,
      shows,
      errno,
      namesLeft: names.length - i - 1,
      gap,
    });
    if (!isFolder) return nothing(sep === '\\' ? uv().UV_ENOENT : uv().UV_ENOTDIR);
    if (names[i] === '' || names[i] === '.') continue;
    if (names[i] === '..') {
      const above = resolve(spell(inner), '..').replace(/^\/$/, '') + rest() || '/';
      return { ...walk(above, follow, isDirect && !shows, links), gap: undefined };
    }

    /** @type {Entry | undefined} */
    const child = entry?.isFolder ? mount.childOf(entry, names[i]) : undefined;
    const next = inner + sep + (child?.name ?? names[i]);
    const file = fileOf(next);
    // The home, and a workspace, are on the disk even where the folder above them isn't.
    const isTop = child === ownPackage || child === mount.top;
    let stats;
    try {
      stats = shows && !isTop ? undefined : examine(file);
    } catch {
      return onDisk(file + rest(), isDirect);
    }
    if (!shows || isTop) gap = !stats && isPlain ? file : undefined;
    if (child && !stats && (!shows || isTop)) record.refresh();
    /** @type {boolean} */
    const showsChild = child !== undefined && (stats ? isStale(child, stats) : isTop || isUncopied(child));
    // Another process may have finished its copy since the first look.
    if (!stats && !showsChild && child) stats = statsOf(file);
    if (!stats && !showsChild) return nothing(uv().UV_ENOENT);

    const isLink = showsChild ? child?.isLink : stats?.isLink;
    if (isLink && (follow || i + 1 < names.length)) {
      if (links === 0) return nothing(uv().UV_ELOOP);
      const target = showsChild
        ? resolve(inner, /** @type {Entry} */ (child).linkTarget)
        : resolve(dirname(file), disk.readlink(file, 'utf8'));
      // A folder that is a link to a volume is still that folder.
      const isVolume =
        !showsChild && child?.isFolder && canonical(target) === undefined && disk.internalModuleStat(file) === 1;
      if (!isVolume) {
        const place = walk(target + rest(), follow, isDirect && !showsChild, links - 1);
        // Nothing can be made behind a link that leads nowhere, and the kernel must find that out too.
        const dangles = place.errno !== undefined && rest() !== '' && Number(place.namesLeft) >= names.length - i - 1;
        return dangles ? { ...place, file: file + rest(), isDirect, entry: child, shows: showsChild } : place;
      }
    }
    isFolder = isLink === true || (showsChild ? child?.isFolder : stats?.isFolder) === true;
    inner = next;
    entry = child;
    shows = showsChild;
  }
  return { file: fileOf(inner), isDirect, entry, shows, errno: undefined, gap };
}

module.exports = { lookUp, isUncopied, isStale };

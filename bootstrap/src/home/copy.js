// Copies packed entries to the home. A copy is made whole under another name, claimed in the record, and then renamed.
// So of several processes one wins, a kill leaves nothing half done, and an unfinished copy is never a deletion.
'use strict';

const { dirname, join, relative, resolve, toNamespacedPath } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const setOf = require('../set-of.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, remove, renameIfFree, uniqueName, WINDOWS_JUNCTION } = require('../disk/files.js');
const { JOURNALS, databaseOf } = require('../disk/databases.js');
const writeOut = require('../disk/write-out.js');
const { packedTime } = require('../fs/stats.js');
const { hidden, fileOf } = require('./layout.js');
const { shippedPathOf, fileAt, placeOf, hashOfEntry } = require('./entries.js');
const { giveToOwner, make } = require('./folders.js');
const say = require('./say.js');
const record = require('./record.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('./record.js').Row} Row */
/**
 * Why an entry is copied.
 * - `change`: the app is about to change it. A file that is there already is noted too.
 * - `remove`: the same, and it is an error if that can't be noted.
 * - `provide`: for code that can't see the backpack.
 * - `lend`: the same, for an installed package's file, which comes back if it is deleted.
 * @typedef {'change' | 'remove' | 'provide' | 'lend'} Purpose
 */

const BATCH = 200;
const ABANDONED_SECONDS = 60;
const copying = join(hidden, 'copying');
/** @type {Map<string, 'hidden' | 'beside'>} */
const temps = new Map();
let hasComplained = false;

/**
 * @param {string} folder
 * @param {string} prefix
 */
function removeAbandoned(folder, prefix) {
  const names = namesIn(folder).filter(
    (name) =>
      name.startsWith(prefix) &&
      (statsOf(join(folder, name))?.changed ?? Infinity) < Date.now() / 1000 - ABANDONED_SECONDS,
  );
  if (names.length === 0) return;
  record.refresh();
  const claimed = setOf(record.all().map(({ id }) => prefix + id));
  names.forEach((name) => claimed.has(name) || attempt(() => remove(join(folder, name))));
}

/**
 * Copies wait out of sight, unless no rename leads from there to this folder.
 * @param {string} folder
 */
function tempFor(folder) {
  let temp = temps.get(folder);
  if (temp !== undefined) return temp;
  if (temps.size === 0) removeAbandoned(copying, '');
  const probe = join(copying, uniqueName());
  let code;
  try {
    make(copying);
    disk.access(copying, host.internalBinding('constants').fs.W_OK);
    disk.rename(probe, join(folder, '.jpkg-probe'));
  } catch (/** @type {any} */ error) {
    code = error.code;
  }
  temp =
    code === 'ENOENT' && statsOf(copying, 'stat')?.device === statsOf(folder, 'stat')?.device ? 'hidden' : 'beside';
  if (temp === 'beside') removeAbandoned(folder, '.jpkg-');
  temps.set(folder, temp);
  return temp;
}

/**
 * @param {Entry} entry
 * @param {string} temp
 */
function write(entry, temp) {
  if (entry.isFolder) return disk.mkdir(temp, 0o777, false);
  if (entry.isLink) writeLink(entry, temp);
  else writeOut(entry, temp, true, true);
  return attempt(() => disk.lutimes(temp, packedTime(), packedTime()));
}

/**
 * @param {Entry} link
 * @param {string} temp
 */
function writeLink(link, temp) {
  const inner = mount.pathOf(link, mount.root);
  const folder = dirname(fileOf(inner));
  const target = fileOf(resolve(dirname(inner), link.linkTarget));
  if (process.platform !== 'win32') {
    const isTrue = target === undefined || resolve(folder, link.linkTarget) === target;
    return disk.symlink(isTrue ? link.linkTarget : relative(folder, target), temp, 0);
  }
  // On Windows a symbolic link needs a privilege.
  const source = mount.entryAt(inner);
  if (source !== undefined && !source.isFolder) return writeOut(source, temp, true, true);
  return disk.symlink(toNamespacedPath(`${target}`), temp, WINDOWS_JUNCTION);
}

/**
 * @param {Entry} entry
 * @param {Purpose} purpose
 * @param {Row[]} rows gets what the record must learn of the entry
 */
function stage(entry, purpose, rows) {
  const path = shippedPathOf(entry);
  const file = placeOf(entry);
  const last = record.rowAt(path);
  record.finish(last);
  if (last !== undefined && !last.isSpare) return;
  const isChange = purpose === 'change' || purpose === 'remove';
  const isThere = statsOf(file) !== undefined;
  if (isThere && !isChange) return;
  if (isThere && last) return void rows.push(record.restated(last, false));
  /** @type {Row} */
  const row = {
    path,
    id: uniqueName(),
    after: last?.id,
    hash: hashOfEntry(entry),
    isSpare: purpose === 'lend' || undefined,
  };
  if (isThere) return void rows.push(row);
  try {
    make(dirname(file));
  } catch (/** @type {any} */ error) {
    // A file has the name of one of its folders, and hides it.
    if (error.code !== 'EEXIST' && error.code !== 'ENOTDIR') throw error;
    return void (isChange && rows.push(row));
  }
  row.temp = tempFor(dirname(file));
  if (row.temp === 'hidden') make(copying);
  rows.push(row);
  write(entry, record.tempOf(row));
  giveToOwner(record.tempOf(row));
  const stats = statsOf(record.tempOf(row));
  Object.assign(row, {
    size: stats?.size,
    mode: stats?.mode,
    time: stats?.modified,
    blob: entry.isFolder || entry.isLink ? undefined : entry.storedHash.slice(0, 16),
  });
}

/**
 * @param {Entry[]} entries
 * @param {Purpose} purpose
 * @returns {boolean} false if another process came between, so that it must be done again
 */
function copyBatch(entries, purpose) {
  /** @type {Row[]} */
  const rows = [];
  const discard = (/** @type {Row} */ row) => row.temp && attempt(() => remove(record.tempOf(row)));
  record.refresh();
  try {
    entries.forEach((entry) => stage(entry, purpose, rows));
  } catch (error) {
    rows.forEach(discard);
    throw error;
  }
  // After a long pause, another process may have taken them for abandoned.
  if (rows.some((row) => row.temp && statsOf(record.tempOf(row)) === undefined)) return rows.forEach(discard) ?? false;
  try {
    record.append(rows);
  } catch (/** @type {any} */ error) {
    // A row may be in the record all the same, and then needs its temporary file.
    if (!/^(EACCES|EPERM|EROFS|ENOENT)$/.test(error.code)) throw error;
    if (purpose === 'remove') throw (rows.forEach(discard), error);
    rows.forEach((row) => row.temp && withoutRecord(row, error));
    return true;
  }
  const lost = rows.filter((row) => record.rowAt(row.path)?.id !== row.id);
  rows.forEach((row) => record.finish(record.rowAt(row.path)));
  lost.forEach(discard);
  return lost.length === 0;
}

/**
 * As for a volume in a read-only home.
 * @param {Row} row
 * @param {Error} why
 */
function withoutRecord(row, why) {
  renameIfFree(record.tempOf(row), fileAt(row.path));
  if (!hasComplained)
    say(
      `can't note its copy of ${row.path}, so no upgrade will replace that. Let it write to ${hidden} (${why.message}).`,
    );
  hasComplained = true;
}

/**
 * A database's journal belongs to that very file, so it is copied before it, or not at all.
 * @param {Entry} entry
 * @returns {Entry[]}
 */
function withJournals(entry) {
  const sibling = (/** @type {string} */ name) => (entry.isFolder ? undefined : entry.parent?.child(name));
  const database = sibling(databaseOf(entry.name)) ?? entry;
  const journals = JOURNALS.flatMap((each) => sibling(database.name + each) ?? []);
  if (journals.length === 0) return [entry];
  return statsOf(placeOf(database)) === undefined ? journals.concat(database, entry) : [database, entry];
}

/**
 * Makes sure that each entry is on the disk, or was deleted from it.
 * @param {Entry[]} entries files, links and empty folders
 * @param {Purpose} purpose
 */
function copy(entries, purpose) {
  const all = Array.from(setOf(entries.flatMap(withJournals)));
  for (let at = 0; at < all.length;) if (copyBatch(all.slice(at, at + BATCH), purpose)) at += BATCH;
}

/**
 * Makes a packed folder, and notes it for the upgrade that drops it.
 * @param {Entry} folder
 */
function makeFolder(folder) {
  const path = shippedPathOf(folder);
  record.refresh();
  if (record.rowAt(path) === undefined)
    attempt(() => record.append([{ path, id: uniqueName(), hash: hashOfEntry(folder), isSpare: true }]));
  make(placeOf(folder));
}

module.exports = { copy, makeFolder };

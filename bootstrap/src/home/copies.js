// Native code can't see the backpack, so it gets copies of the app's data files in the home. A list
// of their hashes tells an upgrade which of them nobody has changed.
'use strict';

const { dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../fs/disk.js');
const { writeOut } = require('../fs/copy.js');
const { statsOf, readText, writeText, makeFolders, renameIfFree } = require('../fs/files.js');
const { hidden } = require('./place.js');
const { eachOwn, shippedPathOf } = require('./layout.js');
const notes = require('./notes.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const list = join(hidden, 'copies.jsonl');
const { O_APPEND } = host.internalBinding('constants').fs;
const STEP = 1024 * 1024;

/** @param {(start: number) => Uint8Array} read gives nothing at the end */
function hashOf(read) {
  const hash = require('node:crypto').createHash('sha256');
  for (let at = 0, part; (part = read(at)).length > 0; at += part.length) hash.update(part);
  return hash.digest('hex');
}

/** @param {Entry} entry */
function hashOfEntry(entry) {
  const slice = entry.open();
  return hashOf((at) => (at < entry.size ? slice(at, Math.min(entry.size, at + STEP)) : new Uint8Array()));
}

/** @param {string} file */
function hashOfFile(file) {
  if (!statsOf(file)?.isFile) return undefined;
  const fd = disk.open(file, 0, 0);
  const buffer = Buffer.allocUnsafe(STEP / 16);
  try {
    return hashOf((at) => buffer.subarray(0, disk.read(fd, buffer, 0, buffer.length, at)));
  } finally {
    disk.close(fd);
  }
}

/** @returns {Map<string, string>} the hash that each copy was made with, by its shipped path */
function listed() {
  const copies = new Map();
  (readText(list) ?? '').split('\n').forEach((line) => {
    const row = attempt(() => JSON.parse(line));
    if (row) copies.set(row.path, row.sha256);
  });
  return copies;
}

/**
 * A database whose changes are still in its journal, such as `app.db-wal`, only seems untouched.
 * @param {string} file
 */
const hasJournal = (file) =>
  ['-wal', '-journal', '.wal'].some((suffix) => (statsOf(file + suffix)?.size ?? 0) > 0);

/**
 * Puts a packed file, link or empty folder at `file`, unless something is there.
 * @param {Entry} entry
 * @param {string} file
 */
function copyOut(entry, file) {
  makeFolders(entry.isFolder ? file : dirname(file));
  if (entry.isFolder || statsOf(file) !== undefined) return;
  if (entry.isLink) return disk.symlink(entry.linkTarget, file, 0);
  require('./drafts.js').withDraft(file, (draft) => {
    writeOut(entry, draft, false, true);
    const time = require('../fs/stats.js').packedTime();
    disk.utimes(draft, time, time);
    renameIfFree(draft, file);
  });
}

/**
 * Copies the app's own folders and data files at and below an entry, as far as the disk allows.
 * @param {Entry} top
 * @returns {boolean} whether all are there
 */
function provide(top) {
  let isWhole = true;
  eachOwn(top, (entry, { file, isCode }) => {
    if (isCode || statsOf(file) !== undefined || notes.isReleased(entry)) return;
    notes.announce();
    // Listed first: a copy that isn't would pass for the user's, and outlive an upgrade.
    if (!entry.isFolder && !entry.isLink) attempt(() => note(entry));
    if (!attempt(() => copyOut(entry, file) ?? true)) isWhole = false;
  });
  return isWhole;
}

/** @param {Entry} entry */
const note = (entry) =>
  writeText(list, `\n${JSON.stringify({ path: shippedPathOf(entry), sha256: hashOfEntry(entry) })}`, O_APPEND);

module.exports = { list, listed, hashOfEntry, hashOfFile, hasJournal, copyOut, provide };

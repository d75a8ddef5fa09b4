// The record of what has been copied to the home. Processes only append to it, so it also decides their races:
// a row counts if it follows the one that it names, and any other is passed over.
'use strict';

const { dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../disk/bindings.js');
const { statsOf, writeText, remove, uniqueName } = require('../disk/files.js');
const { hidden } = require('./layout.js');
const { fileAt, toNoted, fromNoted } = require('./entries.js');
const { giveToOwner } = require('./folders.js');

/**
 * @typedef {object} Row
 * @property {string} path as it ships in this build; the file has it from the app's own folder
 * @property {string} id
 * @property {string} [after] the id of the row that it replaces
 * @property {string} hash of what the build had there
 * @property {string} [blob] the start of that file's hash as it was stored, which costs nothing to compare
 * @property {number} [size] with `time` and `mode`, how the copy looked; they are absent if jpkg didn't make it
 * @property {number} [time]
 * @property {number} [mode]
 * @property {'hidden' | 'beside'} [temp] where the copy lies, under the row's id, until a rename finishes it
 * @property {boolean} [isSpare] whether the copy can go without that being a deletion
 */

const { O_APPEND } = host.internalBinding('constants').fs;
const file = join(hidden, 'record.jsonl');
const NEWLINE = 10;

/** @type {Map<string, Row>} */
const rows = new Map();
/** How far which file has been read. */
let seen = { inode: 0, size: 0, lines: 0 };
/** Grows whenever the rows may have changed. */
let version = 0;

function refresh() {
  const { inode, size } = statsOf(file) ?? { inode: 0, size: 0 };
  if (inode !== seen.inode || size < seen.size) {
    rows.clear();
    version++;
    seen = { inode, size: 0, lines: 0 };
  }
  if (size === seen.size) return;
  version++;
  const bytes = Buffer.allocUnsafe(size - seen.size);
  const fd = disk.open(file, 0, 0);
  const count = disk.read(fd, bytes, 0, bytes.length, seen.size);
  const isReplaced = disk.fstat(fd, false, undefined, false)[7] !== inode;
  disk.close(fd);
  if (isReplaced) return refresh();
  // The rest is still being written, or was cut short by a full disk.
  const whole = bytes.subarray(0, count).lastIndexOf(NEWLINE) + 1;
  seen.size += whole;
  bytes
    .toString('utf8', 0, whole)
    .split('\n')
    .forEach((line) => {
      const row = line === '' ? undefined : attempt(() => Object.setPrototypeOf(JSON.parse(line), null));
      if (!row) return;
      seen.lines++;
      row.path = fromNoted(`${row.path}`);
      // A row above all that this build ships waits for one that reaches so far.
      if (!row.path.startsWith('../') && row.after === rows.get(row.path)?.id) rows.set(row.path, row);
    });
}

/** @param {Row[]} list */
const textOf = (list) =>
  `\n${list.map((row) => JSON.stringify({ __proto__: null, ...row, path: toNoted(row.path) })).join('\n')}\n`;

/** @param {Row[]} list */
function append(list) {
  if (list.length === 0) return;
  writeText(file, textOf(list), O_APPEND);
  if (seen.size === 0) giveToOwner(file);
  refresh();
}

/**
 * A row that replaces another, and differs in this alone.
 * @param {Row} row
 * @param {boolean} isSpare
 * @returns {Row}
 */
const restated = (row, isSpare) => ({
  ...row,
  id: uniqueName(),
  after: row.id,
  temp: undefined,
  isSpare: isSpare || undefined,
});

/** @param {Row} row */
const tempOf = ({ path, id, temp }) =>
  temp === 'hidden' ? join(hidden, 'copying', id) : join(dirname(fileAt(path)), `.jpkg-${id}`);

/** @param {Row} row */
function isUnfinished(row) {
  if (row.temp !== undefined && statsOf(tempOf(row)) === undefined) row.temp = undefined;
  return row.temp !== undefined;
}

/**
 * Anyone may finish a copy. The rename uses its temporary file up, so it happens once.
 * @param {Row | undefined} row
 */
function finish(row) {
  if (row === undefined || !isUnfinished(row)) return;
  try {
    if (statsOf(fileAt(row.path)) === undefined) disk.rename(tempOf(row), fileAt(row.path));
    else remove(tempOf(row));
  } catch (error) {
    if (isUnfinished(row)) throw error;
  }
}

/** Drops the rows that no longer count, once they are most of it. Only an upgrade may do that. */
function compact() {
  const kept = Array.from(rows.values()).filter((row) => !row.isSpare || statsOf(fileAt(row.path)) !== undefined);
  if (seen.lines <= 2 * kept.length + 1000) return;
  writeText(`${file}.new`, textOf(kept.map((row) => ({ ...row, after: undefined }))));
  giveToOwner(`${file}.new`);
  disk.rename(`${file}.new`, file);
  refresh();
}

/** @param {string} shipped */
const rowAt = (shipped) => rows.get(shipped);

module.exports = {
  file,
  refresh,
  version: () => version,
  rowAt,
  all: () => Array.from(rows.values()),
  isEmpty: () => rows.size === 0,
  append,
  restated,
  tempOf,
  isUnfinished,
  finish,
  compact,
};

// A database and its journals are one thing: apart, or mixed with another's, they are damaged.
'use strict';

const attempt = require('../attempt.js');
const disk = require('./bindings.js');
const { statsOf } = require('./files.js');

const JOURNALS = ['-wal', '-journal', '.wal'];
/** An index of the journal, which SQLite makes again. */
const INDEX = '-shm';
const SQLITE = 'SQLite format 3';

/**
 * @param {string} file
 * @returns {string} the database that it belongs to, or else the file itself
 */
const databaseOf = (file) =>
  file.slice(0, file.length - (JOURNALS.concat(INDEX).find((end) => file.endsWith(end))?.length ?? 0));

/** @param {string} file */
function startOf(file) {
  const start = Buffer.alloc(SQLITE.length);
  const fd = disk.open(file, 0, 0);
  attempt(() => disk.read(fd, start, 0, start.length, 0));
  disk.close(fd);
  return start.toString('latin1');
}

/** @param {string} file a database or one of its journals, if true */
const isDatabase = (file) =>
  /\.(db3?|sqlite3?|duckdb|mdb|realm)$/i.test(file) ||
  databaseOf(file) !== file ||
  JOURNALS.some((end) => statsOf(file + end) !== undefined) ||
  (statsOf(file)?.isFile === true && attempt(() => startOf(file)) === SQLITE);

module.exports = { JOURNALS, INDEX, databaseOf, isDatabase };

// Small jobs on the disk itself. `fs` can't do them: wherever the app is mounted, it would meet the backpack.
'use strict';

const { dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('./disk.js');

const { O_WRONLY, O_CREAT, O_TRUNC, S_IFMT, S_IFREG, S_IFDIR, S_IFLNK } = host.internalBinding('constants').fs;

/**
 * @param {string} file
 * @param {'lstat' | 'stat'} [call]
 */
function statsOf(file, call = 'lstat') {
  const fields = attempt(() => disk[call](file, false, undefined, false));
  if (fields === undefined) return undefined;
  const type = fields[1] & S_IFMT;
  return {
    isFile: type === S_IFREG,
    isFolder: type === S_IFDIR,
    isLink: type === S_IFLNK,
    /** @type {number} */ mode: fields[1],
    /** @type {number} */ owner: fields[3],
    /** @type {number} */ size: fields[8],
    /** @type {number} In seconds. */ modified: fields[12] + fields[13] / 1e9,
  };
}

/**
 * @param {string} folder
 * @returns {string[]} nothing if it can't be listed
 */
const namesIn = (folder) => attempt(() => disk.readdir(folder, 'utf8', false)) ?? [];

/**
 * @param {string} file
 * @returns {string | undefined}
 */
const readText = (file) => attempt(() => disk.readFileUtf8(file, 0));

/**
 * @param {string} file
 * @param {string} text
 * @param {number} [how] `O_TRUNC` or `O_APPEND`
 */
const writeText = (file, text, how = O_TRUNC) => disk.writeFileUtf8(file, text, O_WRONLY | O_CREAT | how, 0o666);

/**
 * Unlike Node's recursive `mkdir`, this says why a read-only disk refuses.
 * @param {string} folder
 */
function makeFolders(folder) {
  if (disk.internalModuleStat(folder) === 1) return;
  if (dirname(folder) !== folder) makeFolders(dirname(folder));
  try {
    disk.mkdir(folder, 0o777, false);
  } catch (error) {
    if (disk.internalModuleStat(folder) !== 1) throw error;
  }
}

/**
 * @param {string} file which need not exist
 * @returns {string}
 */
function realPath(file) {
  const real = attempt(() => disk.realpath(file, 'utf8'));
  const parent = dirname(file);
  return real ?? (parent === file ? file : join(realPath(parent), file.slice(parent.length)));
}

/** @param {string} tree */
function remove(tree) {
  if (!statsOf(tree)?.isFolder) return disk.unlink(tree);
  namesIn(tree).forEach((name) => remove(join(tree, name)));
  return disk.rmdir(tree);
}

/**
 * Gives a finished draft its name, unless something has that name already.
 * @param {string} draft
 * @param {string} file
 * @returns {boolean} whether it did
 */
function renameIfFree(draft, file) {
  const isLinked = attempt(() => disk.link(draft, file) ?? true);
  // Not every disk has hard links.
  const isMoved = !isLinked && statsOf(file) === undefined;
  if (isMoved) disk.rename(draft, file);
  else disk.unlink(draft);
  return isLinked === true || isMoved;
}

/** @returns {string} part of a name that no other thread or process will choose */
const uniqueName = () => `${process.pid}-${Math.random().toString(36).slice(2)}`;

module.exports = { statsOf, namesIn, readText, writeText, makeFolders, realPath, remove, renameIfFree, uniqueName };

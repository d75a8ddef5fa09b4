// Small jobs on the disk itself. `fs` can't do them: wherever the app is mounted, it would meet the backpack.
'use strict';

const { dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('./bindings.js');

const { O_WRONLY, O_CREAT, O_TRUNC, S_IFMT, S_IFREG, S_IFDIR, S_IFLNK, W_OK, X_OK } =
  host.internalBinding('constants').fs;
const WINDOWS_JUNCTION = 2;

/** @typedef {ReturnType<typeof named>} Stats Its times are in seconds. */

/** @param {Float64Array} fields */
function named(fields) {
  const type = fields[1] & S_IFMT;
  return {
    isFile: type === S_IFREG,
    isFolder: type === S_IFDIR,
    isLink: type === S_IFLNK,
    device: fields[0],
    mode: fields[1],
    owner: fields[3],
    group: fields[4],
    inode: fields[7],
    size: fields[8],
    modified: fields[12] + fields[13] / 1e9,
    changed: fields[14] + fields[15] / 1e9,
  };
}

/**
 * @param {string} file
 * @param {'lstat' | 'stat'} [call]
 * @returns {Stats | undefined} nothing if it is missing; any other failure throws
 */
function examine(file, call = 'lstat') {
  const fields = disk[call](file, false, undefined, false);
  return fields && named(fields);
}

/** @type {typeof examine} Gives nothing after any failure. */
const statsOf = (file, call) => attempt(() => examine(file, call));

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
 * @param {(made: string) => void} [onMade]
 */
function makeFolders(folder, onMade) {
  if (disk.internalModuleStat(folder) === 1) return;
  if (dirname(folder) !== folder) makeFolders(dirname(folder), onMade);
  try {
    disk.mkdir(folder, 0o777, false);
    onMade?.(folder);
  } catch (error) {
    if (disk.internalModuleStat(folder) !== 1) throw error;
  }
}

/** @param {string} file */
const isWritable = (file) => attempt(() => disk.access(file, W_OK) ?? true) === true;

/**
 * Whether it is a folder that only this user can write to. A server may give up its rights as it runs.
 * @param {Stats | undefined} stats
 */
function isPrivate(stats) {
  const user = process.geteuid?.();
  return stats?.isFolder === true && (user === undefined || (stats.owner === user && (stats.mode & 0o022) === 0));
}

/**
 * Makes a folder if it is missing, and tells whether it is private.
 * @param {string} folder
 */
const claim = (folder) =>
  isPrivate(statsOf(folder) ?? (attempt(() => disk.mkdir(folder, 0o700, true)), statsOf(folder)));

/** @param {string} folder a writable one, whose file system may be mounted noexec */
function allowsPrograms(folder) {
  const probe = join(folder, 'exec-probe');
  disk.close(disk.open(probe, O_CREAT, 0o755));
  return attempt(() => disk.access(probe, X_OK) ?? true) === true;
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

module.exports = {
  WINDOWS_JUNCTION,
  examine,
  statsOf,
  namesIn,
  readText,
  writeText,
  makeFolders,
  isWritable,
  isPrivate,
  claim,
  allowsPrograms,
  realPath,
  remove,
  renameIfFree,
  uniqueName,
};

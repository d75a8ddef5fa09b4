// Copies out of the backpack.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');
const disk = require('./disk.js');
const textOf = require('./path-text.js');
const { fsError } = require('./errors.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const { UV_EISDIR } = host.internalBinding('uv');
const { O_WRONLY, O_CREAT, O_TRUNC, O_EXCL, COPYFILE_EXCL } = host.internalBinding('constants').fs;
const STEP = 4 * 1024 * 1024;

/**
 * @param {Entry} entry
 * @param {string | Buffer} dest
 * @param {boolean} exclusive
 */
function writeOut(entry, dest, exclusive) {
  const fd = disk.open(dest, O_WRONLY | O_CREAT | (exclusive ? O_EXCL : O_TRUNC), entry.mode & 0o777);
  try {
    const slice = entry.open();
    for (let at = 0; at < entry.size;) at += disk.writeBuffers(fd, [slice(at, Math.min(entry.size, at + STEP))], null);
    if ((disk.fstat(fd, false, undefined, false)[1] & 0o170000) === 0o100000) disk.fchmod(fd, entry.mode & 0o777);
  } finally {
    disk.close(fd);
  }
}

/**
 * @param {Entry | number} from
 * @param {import('./dispatch.js').Call} call
 */
function copyFile(from, { file, args: [, dest, mode] }) {
  // Node validates the mode in the binding, before it looks at the paths.
  if (mode != null && !(mode >= 0 && mode <= 7)) disk.copyFile('', '', mode);
  if (typeof from === 'number' || from.isFolder)
    throw fsError(typeof from === 'number' ? from : UV_EISDIR, 'copyfile', file, textOf(dest));
  try {
    writeOut(from, dest, (mode & COPYFILE_EXCL) !== 0);
  } catch (/** @type {any} */ error) {
    throw error.errno === undefined ? error : fsError(error.errno, 'copyfile', file, textOf(dest));
  }
}

/**
 * @param {string} code
 * @param {string} message
 */
const copyError = (code, message) => Object.assign(new Error(message), { code });

/** @type {Record<string, (from: Entry | number, call: import('./dispatch.js').Call) => void>} */
const calls = {
  copyFile,

  cpSyncOverrideFile(from, call) {
    const [, dest, , preserveTimestamps] = call.args;
    disk.unlink(dest);
    copyFile(from, { ...call, args: call.args.slice(0, 2) });
    if (!preserveTimestamps) return;
    const { mtimeMs } = require('node:fs').statSync(call.file);
    disk.utimes(dest, mtimeMs / 1000, mtimeMs / 1000);
  },

  cpSyncCheckPaths(from, { file, args: [, destination, dereference, recursive] }) {
    const source = dereference ? from : /** @type {Entry | number} */ (mount.locate(file, false));
    if (typeof source === 'number') throw fsError(source, dereference ? 'stat' : 'lstat', file);
    const dest = textOf(destination);
    const kind = disk.internalModuleStat(dest);
    if (source.isFolder && kind === 0)
      throw copyError('ERR_FS_CP_DIR_TO_NON_DIR', `Cannot overwrite non-directory ${dest} with directory ${file}`);
    if (!source.isFolder && kind === 1)
      throw copyError('ERR_FS_CP_NON_DIR_TO_DIR', `Cannot overwrite directory ${dest} with non-directory ${file}`);
    if (source.isFolder && !recursive)
      throw copyError('ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${file}`);
    disk.mkdir(path.dirname(path.resolve(dest)), 0o777, true);
  },
};

/**
 * Node copies a folder in C++, out of the backpack's sight, unless it is given a filter.
 * @param {any} exports
 * @param {string} name
 */
function avoidNativeCopy(exports, name) {
  const isOurs = (/** @type {unknown} */ file) =>
    mount.locate(textOf(internal('url').toPathIfFileURL(file))) !== undefined;
  wrap(
    exports,
    name,
    (copy) => (src, dest, options) =>
      copy(
        src,
        dest,
        options.filter === undefined && (isOurs(src) || isOurs(dest)) ? { ...options, filter: () => true } : options,
      ),
  );
}

module.exports = { calls, writeOut, avoidNativeCopy };

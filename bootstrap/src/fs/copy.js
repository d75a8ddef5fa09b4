// Copies out of the backpack.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');
const disk = require('../disk/bindings.js');
const writeOut = require('../disk/write-out.js');
const textOf = require('./path-text.js');
const { fsError } = require('./errors.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const { UV_EISDIR } = host.internalBinding('uv');
const { COPYFILE_EXCL } = host.internalBinding('constants').fs;

/**
 * @param {Entry | number} from
 * @param {import('./dispatch.js').Call} call
 */
function copyFile(from, { file, args: { 1: dest, 2: mode } }) {
  if (typeof from === 'number' || from.isFolder)
    throw fsError(typeof from === 'number' ? from : UV_EISDIR, 'copyfile', file, textOf(dest));
  try {
    writeOut(from, dest, (mode & COPYFILE_EXCL) !== 0);
  } catch (/** @type {any} */ error) {
    // The executable is damaged, and the part that was written would pass for the whole.
    if (error.syscall === 'read' && require('../disk/files.js').statsOf(textOf(dest))?.isFile) disk.unlink(dest);
    throw error.errno === undefined || error.syscall === 'read' ? error : fsError(error.errno, 'copyfile', file, textOf(dest));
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
    const { 1: dest, 3: preserveTimestamps } = call.args;
    disk.unlink(dest);
    copyFile(from, { ...call, args: call.args.slice(0, 2) });
    if (!preserveTimestamps) return;
    const { mtimeMs } = require('node:fs').statSync(call.file);
    disk.utimes(dest, mtimeMs / 1000, mtimeMs / 1000);
  },

  cpSyncCheckPaths: (_, { args }) => void disk.mkdir(path.dirname(path.resolve(textOf(args[1]))), 0o777, true),
};

/**
 * What Node's binding refuses before it copies anything, wherever the two paths lie.
 * @param {any[]} args
 */
function checkPaths({ 0: from, 1: to, 2: dereference, 3: recursive }) {
  const src = textOf(from);
  const dest = textOf(to);
  const stat = host.internalBinding('fs')[dereference ? 'stat' : 'lstat'];
  const describe = (/** @type {Float64Array | undefined} */ stats) =>
    stats && { id: `${stats[0]} ${stats[7]}`, isFolder: (stats[1] & 0o170000) === 0o040000 };
  const source = /** @type {{ id: string, isFolder: boolean }} */ (describe(stat(src, false, undefined, true)));
  const existing = describe(stat(dest, false, undefined, false));
  if (existing?.id === source.id) throw copyError('ERR_FS_CP_EINVAL', `src and dest cannot be the same ${dest}`);
  if (source.isFolder && existing?.isFolder === false)
    throw copyError('ERR_FS_CP_DIR_TO_NON_DIR', `Cannot overwrite non-directory ${dest} with directory ${src}`);
  if (!source.isFolder && existing?.isFolder)
    throw copyError('ERR_FS_CP_NON_DIR_TO_DIR', `Cannot overwrite directory ${dest} with non-directory ${src}`);
  if (source.isFolder && path.resolve(dest).startsWith(path.resolve(src) + path.sep))
    throw copyError('ERR_FS_CP_EINVAL', `Cannot copy ${src} to a subdirectory of self ${dest}`);
  if (source.isFolder && !recursive)
    throw copyError('ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${src}`);
}

/**
 * Node copies a folder in C++, out of the backpack's sight, unless it is given a filter.
 * @param {any} exports
 * @param {string} name
 */
function avoidNativeCopy(exports, name) {
  const isOurs = (/** @type {unknown} */ named) => {
    const file = textOf(internal('url').toPathIfFileURL(named));
    return mount.locate(file) !== undefined || mount.isInApp(mount.normalize(file));
  };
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

module.exports = { calls, checkPaths, avoidNativeCopy };

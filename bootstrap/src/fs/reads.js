// The calls that read by path, each written once for all three forms.
'use strict';

const mount = require('../mount.js');
const disk = require('../disk/bindings.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('./dispatch.js').Call} Call */

const uv = host.internalBinding('uv');
const { fs: constants, internal: formats } = host.internalBinding('constants');
const WRITING = constants.O_WRONLY | constants.O_RDWR | constants.O_TRUNC;

/**
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [file]
 * @returns {never}
 */
function fail(errno, syscall, file) {
  throw require('./errors.js').fsError(errno, syscall, file);
}

/**
 * @param {Entry | number} found
 * @param {string} syscall
 * @param {string} file
 */
const existing = (found, syscall, file) => (typeof found === 'number' ? fail(found, syscall, file) : found);

/**
 * @param {Entry | number} found
 * @param {string} syscall
 * @param {string} file
 */
function folder(found, syscall, file) {
  const entry = existing(found, syscall, file);
  return entry.isFolder ? entry : fail(uv.UV_ENOTDIR, syscall, file);
}

/**
 * @param {Entry | number} found
 * @param {string} file
 * @param {number} flags
 */
function opened(found, file, flags) {
  const creates = (flags & constants.O_CREAT) !== 0;
  if (found === uv.UV_ENOENT && creates) fail(uv.UV_EROFS, 'open', file);
  const entry = existing(found, 'open', file);
  if (creates && flags & constants.O_EXCL) fail(uv.UV_EEXIST, 'open', file);
  if (flags & WRITING) fail(entry.isFolder ? uv.UV_EISDIR : uv.UV_EROFS, 'open', file);
  if (flags & constants.O_NOFOLLOW && mount.locate(file, false) !== entry) fail(uv.UV_ELOOP, 'open', file);
  return flags & constants.O_DIRECTORY ? folder(entry, 'open', file) : entry;
}

/**
 * @param {Entry | number} found
 * @param {Call} call
 */
function stat(found, { name, file, args: { 1: bigint, 3: throwIfNoEntry } }) {
  const isMissing = found === uv.UV_ENOENT || (found === uv.UV_ENOTDIR && name === 'stat');
  if (isMissing && throwIfNoEntry === false) return undefined;
  return require('./stats.js').statsOf(existing(found, name, file), bigint);
}

/**
 * @param {Entry | number} found
 * @param {Call} call
 */
function opendir(found, { file }) {
  const { handleOf, rowsOf } = require('./listings.js');
  const entry = folder(found, 'opendir', file);
  return handleOf((encoding) => rowsOf(entry, encoding));
}

/** @type {Record<string, (found: Entry | number, call: Call) => unknown>} */
module.exports = {
  existsSync: (found) => typeof found !== 'number',
  internalModuleStat: (found) => (typeof found === 'number' ? found : Number(found.isFolder)),
  stat,
  lstat: stat,

  statfs(found, { file, args }) {
    existing(found, 'statfs', file);
    return disk.statfs(require('node:path').dirname(process.execPath), args[1]).slice();
  },

  access(found, { file, args }) {
    const entry = existing(found, 'access', file);
    if (args[1] & constants.W_OK) fail(uv.UV_EROFS, 'access', file);
    if (args[1] & constants.X_OK && !(entry.mode & 0o111) && process.platform !== 'win32')
      fail(uv.UV_EACCES, 'access', file);
  },

  readFileUtf8(found, { file, args }) {
    const entry = opened(found, file, args[1]);
    return entry.isFolder ? fail(uv.UV_EISDIR, 'read') : entry.text();
  },

  getFormatOfExtensionlessFile(found) {
    const isWasm = typeof found !== 'number' && found.size >= 4 && found.open()(0, 4).toString('latin1') === '\0asm';
    return isWasm ? formats.EXTENSIONLESS_FORMAT_WASM : formats.EXTENSIONLESS_FORMAT_JAVASCRIPT;
  },

  open: (found, { file, args }) => require('./descriptors.js').open(opened(found, file, args[1])),
  openFileHandle: (found, { file, args }) => require('./descriptors.js').openHandle(opened(found, file, args[1])),

  realpath(found, { file, args }) {
    return require('./listings.js').encode(mount.pathOf(existing(found, 'realpath', file)), args[1]);
  },

  readlink(found, { file, args }) {
    const entry = existing(found, 'readlink', file);
    if (!entry.isLink) fail(uv.UV_EINVAL, 'readlink', file);
    return require('./listings.js').encode(entry.linkTarget.replaceAll('/', require('node:path').sep), args[1]);
  },

  readdir(found, { file, args }) {
    const { list, rowsOf } = require('./listings.js');
    return list(rowsOf(folder(found, 'scandir', file), args[1]), args[2]);
  },

  readdirRecursive(found, { file, args }) {
    folder(found, 'scandir', file);
    return require('./listings.js').listDeep(file, args[1], args[2]);
  },

  opendir,
  opendirSync: opendir,
};

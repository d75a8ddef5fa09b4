// The calls that change something. The backpack is read-only, but may be what they copy from.
'use strict';

const path = require('node:path');
const { answer } = require('./forms.js');
const { fsError } = require('./errors.js');
const textOf = require('./path-text.js');

/** @typedef {import('./dispatch.js').Call} Call */
/** @typedef {import('../backpack.js').Entry | number | undefined} Found */

const { UV_EROFS, UV_EEXIST, UV_EXDEV } = host.internalBinding('uv');
/** @type {Record<string, string>} The names that errors give, where they aren't the binding's. */
const SYSCALLS = { __proto__: /** @type {any} */ (null), writeFileUtf8: 'open', rmSync: 'rm', utimes: 'utime', lutimes: 'lutime' };

/**
 * @param {Call} call
 * @param {(index: number) => Found} settle locates the path in that argument
 */
module.exports = function write(call, settle) {
  const { name, args } = call;
  if (name === 'symlink') return symlink(call, settle);
  const isCopy = name === 'copyFile' || name.startsWith('cpSync');
  const given = args.slice();
  const takesTwoPaths = isCopy || name === 'rename' || name === 'link';
  const dest = takesTwoPaths ? textOf(args[1]) : undefined;
  const from = settle(0);
  const to = takesTwoPaths ? settle(1) : undefined;
  if (from === undefined && to === undefined) return call.onDisk(args);
  return answer(args, () => {
    if (name === 'cpSyncCheckPaths') require('./copy.js').checkPaths(given);
    if (isCopy && from !== undefined && to === undefined) return require('./copy.js').calls[name](from, call);
    if (name === 'rmSync' && typeof from === 'number') return undefined;
    if (name === 'mkdir' && args[2] && typeof from === 'object' && from.isFolder) return undefined;
    throw fsError(refusal(name, from, to), isCopy ? 'copyfile' : (SYSCALLS[name] ?? name), call.file, dest);
  });
};

/**
 * @param {string} name
 * @param {Found} from
 * @param {Found} to
 */
function refusal(name, from, to) {
  if (name === 'mkdir') return typeof from === 'object' ? UV_EEXIST : UV_EROFS;
  if (typeof from === 'number' && !['writeFileUtf8', 'mkdtemp', 'mkstemp'].includes(name)) return from;
  return name === 'link' && to === undefined ? UV_EXDEV : UV_EROFS;
}

/**
 * A link on the disk can only lead to a copy on the disk.
 * @param {Call} call
 * @param {(index: number) => Found} settle
 */
function symlink({ args, file: target, onDisk }, settle) {
  const link = textOf(args[1]);
  if (settle(1) !== undefined) {
    return answer(args, () => {
      throw fsError(UV_EROFS, 'symlink', target, link);
    });
  }
  const packed = require('../mount.js').entryAt(path.resolve(path.dirname(link), target));
  if (packed !== undefined) args[0] = require('../native/extract.js').extract(packed);
  return onDisk(args);
}

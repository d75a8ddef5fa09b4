// Decides who answers an fs call, the backpack or the disk, and answers in the caller's form.
'use strict';

const mount = require('../mount.js');
const disk = require('./disk.js');
const textOf = require('./path-text.js');
const reads = require('./reads.js');
const { answer } = require('./forms.js');

/** Calls that don't follow a link in the last segment. */
const ON_THE_LINK = new Set([
  'lstat',
  'readlink',
  'lchown',
  'lutimes',
  'unlink',
  'rmSync',
  'rmdir',
  'rename',
  'link',
  'symlink',
]);

/**
 * @typedef {object} Call
 * @property {string} name the binding
 * @property {any[]} args
 * @property {string} file the first path, as the caller spelled it
 * @property {(args: any[]) => any} onDisk Node's own binding
 */

/**
 * @param {string} name
 * @param {(args: any[]) => any} onDisk
 * @param {any[]} args
 */
module.exports = function dispatch(name, onDisk, args) {
  const call = { name, args, file: textOf(args[0]), onDisk };
  const follow = !ON_THE_LINK.has(name);
  if (Object.hasOwn(reads, name)) {
    const found = settle(call, 0, follow);
    if (found === undefined)
      return textOf(args[0]).length < mount.root.length
        ? require('./ancestors.js').readAboveTheApp(call)
        : onDisk(args);
    return answer(args, () => reads[name](found, call));
  }
  return require('./writes.js')(call, (index) => settle(call, index, follow));
};

/**
 * Locates one path of a call. If the disk is to answer, the argument is made right for it.
 * @param {Call} call
 * @param {number} index
 * @param {boolean} follow
 * @returns {import('../backpack.js').Entry | number | undefined}
 */
function settle(call, index, follow) {
  const file = textOf(call.args[index]);
  const found = mount.locate(file, follow);
  if (typeof found === 'string') {
    call.args[index] = found;
    return undefined;
  }
  return typeof found === 'number' && isOnDisk(call, file) ? undefined : found;
}

/** @type {boolean | undefined} */
let rootIsOnDisk;

/**
 * What isn't packed may be in a real folder of the same name, such as a container's volume.
 * @param {Call} call
 * @param {string} file
 */
function isOnDisk(call, file) {
  rootIsOnDisk ??= !mount.relocated && disk.existsSync(mount.root);
  if (!rootIsOnDisk || call.name === 'internalModuleStat') return false;
  const path = require('node:path');
  return path.isAbsolute(file) && (call.name === 'mkdir' || disk.existsSync(path.dirname(file)));
}

// Decides who answers an fs call, the backpack or the disk, and answers in the caller's form.
'use strict';

const mount = require('../mount.js');
const disk = require('./disk.js');
const textOf = require('./path-text.js');
const reads = require('./reads.js');
const { answer } = require('./forms.js');

/** Calls that don't follow a link in the last segment. */
const ON_THE_LINK = /^(lstat|readlink|lchown|lutimes|unlink|rmSync|rmdir|rename|link|symlink)$/;
const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = host.internalBinding('constants').fs;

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
  if (name === 'access' || name === 'copyFile') checkMode(call);
  if (mount.home === undefined) return fromOneLayer(call);
  const follow = !ON_THE_LINK.test(name);
  const opens = name === 'open' || name === 'openFileHandle' || name === 'readFileUtf8';
  const writes = opens ? (args[1] & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0 : !Object.hasOwn(reads, name);
  return (writes ? require('../home/writes.js') : require('../home/reads.js'))(call, follow, fromOneLayer);
};

/**
 * Node checks these modes in the binding, which throws in every form before it looks at a path.
 * @param {Call} call
 */
function checkMode({ name, args }) {
  const mode = args[name === 'access' ? 1 : 2];
  if (mode == null || (typeof mode === 'number' && mode >= 0 && mode <= 7)) return;
  if (name === 'access') disk.access(process.execPath, mode);
  else disk.copyFile('', '', mode);
}

/** @param {Call} call */
function fromOneLayer(call) {
  const { name, args } = call;
  const follow = !ON_THE_LINK.test(name);
  if (!Object.hasOwn(reads, name)) return require('./writes.js')(call, (index) => settle(call, index, follow));
  const found = settle(call, 0, follow);
  if (found !== undefined) return answer(args, () => reads[name](found, call));
  const mayBeAbove = textOf(args[0]).length < mount.root.length;
  return mayBeAbove ? require('./ancestors.js').readAboveTheApp(call) : call.onDisk(args);
}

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
  rootIsOnDisk ??= !mount.relocated && mount.home === undefined && disk.existsSync(mount.root);
  if (!rootIsOnDisk || call.name === 'internalModuleStat') return false;
  const path = require('node:path');
  return path.isAbsolute(file) && (call.name === 'mkdir' || disk.existsSync(path.dirname(file)));
}

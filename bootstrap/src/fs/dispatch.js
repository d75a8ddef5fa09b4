// Decides who answers an fs call, the backpack or the disk, and answers in the caller's form.
'use strict';

const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const textOf = require('./path-text.js');
const reads = require('./reads.js');
const isOnVolume = require('./volumes.js');
const { answer } = require('./forms.js');

const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, W_OK } = host.internalBinding('constants').fs;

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
  const opens = name === 'open' || name === 'openFileHandle' || name === 'readFileUtf8';
  const writes = opens ? (args[1] & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0 : !Object.hasOwn(reads, name);
  return writes ? require('./writes.js')(call) : read(call);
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
function read(call) {
  const { name, args, file } = call;
  const found = mount.locate(file, name !== 'lstat' && name !== 'readlink');
  if (found !== undefined && name !== 'internalModuleStat' && isOnVolume(file)) return call.onDisk(args);
  const listing = /^(read|open)dir/.test(name) && mount.home?.exists() && require('./listings.js').ofHome(call);
  if (listing) return answer(args, listing);
  const asksTheDisk = typeof found === 'object' && (name === 'statfs' || (name === 'access' && args[1] & W_OK));
  const place = (asksTheDisk && mount.home?.nearestOnDisk(file)) || found;
  if (typeof place === 'object' || typeof place === 'number') return answer(args, () => reads[name](place, call));
  args[0] = place ?? args[0];
  const givesPath = name === 'realpath' || name === 'readlink';
  if (givesPath && place !== undefined && mount.home?.canonical(place) !== undefined)
    return answer(args, () => require('./listings.js').encode(shownAnswer(name, place), args[1]));
  const mayBeAbove = (place ?? file).length <= (mount.realBase ?? mount.base).length + 1;
  return mayBeAbove ? require('./ancestors.js').readAboveTheApp(call) : call.onDisk(args);
}

/**
 * @param {'realpath' | 'readlink'} name
 * @param {string} place in the home
 */
function shownAnswer(name, place) {
  const answered = disk[name](place, 'utf8');
  // The home itself may lie behind a link.
  const file = name === 'realpath' ? place : answered;
  return mount.home?.canonical(file) === undefined ? file : mount.shown(file);
}

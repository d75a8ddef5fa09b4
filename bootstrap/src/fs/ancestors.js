// The folder above the app's, such as /snapshot. It seems to exist whether or not the disk has it,
// and shows what the disk has there beside the app.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { answer } = require('./forms.js');

/** @param {string} file */
const isAboveTheApp = (file) => mount.isBase(path.resolve(file));

/** @param {import('./dispatch.js').Call} call a read of a path that isn't packed */
function readAboveTheApp(call) {
  const { name, args } = call;
  const file = `${args[0]}`;
  // A cleaner may take the folders above a real base, and a change of user may shut the app out of them.
  const isLost = mount.realBase?.startsWith(file + path.sep) && disk.internalModuleStat(file) !== 1;
  if (!isLost && !(path.isAbsolute(file) && isAboveTheApp(file))) return call.onDisk(args);
  const base = /** @type {import('../backpack.js').Entry} */ (mount.top.parent);
  const isOnDisk = disk.internalModuleStat(file) === 1;
  if (name === 'readdir') return answer(args, () => listBoth(isOnDisk, args));
  // Were a real link here followed, the app's modules would be looked for behind it.
  if (isOnDisk && name !== 'lstat' && name !== 'readdirRecursive') return call.onDisk(args);
  if (name === 'realpath') return answer(args, () => require('./listings.js').encode(path.resolve(file), args[1]));
  return answer(args, () => require('./reads.js')[name](base, call));
}

/**
 * @param {boolean} isOnDisk
 * @param {any[]} args
 */
function listBoth(isOnDisk, { 0: file, 1: encoding, 2: withTypes }) {
  const { 0: names, 1: types } = isOnDisk ? disk.readdir(file, encoding, true) : [[], []];
  const { name: app, type } = require('./listings.js').rowOf(mount.top, encoding);
  if (!names.some((/** @type {unknown} */ name) => `${name}` === `${app}`)) {
    names.push(app);
    types.push(type);
  }
  return withTypes ? [names, types] : names;
}

module.exports = { isAboveTheApp, readAboveTheApp };

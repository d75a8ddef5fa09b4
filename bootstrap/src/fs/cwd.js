// A packed folder as the working folder. The process's real one stays; relative paths are resolved here.
'use strict';

const mount = require('../mount.js');
const { isAboveTheApp } = require('./ancestors.js');
const disk = require('./disk.js');
const { wrap } = require('../internals.js');

const NOT_A_FOLDER = host.internalBinding('uv')[process.platform === 'win32' ? 'UV_ENOENT' : 'UV_ENOTDIR'];

wrap(host.internalBinding('process_methods'), 'cwd', (cwd) => () => mount.cwd ?? cwd());

/** @param {string} folder */
function chdir(folder) {
  const found = mount.locate(folder);
  if (isAboveTheApp(folder)) {
    mount.cwd = mount.base;
  } else if (found === undefined || typeof found === 'string') {
    disk.chdir(found ?? folder);
    mount.cwd = undefined;
  } else if (typeof found === 'number' || !found.isFolder) {
    throw require('./errors.js').fsError(
      typeof found === 'number' ? found : NOT_A_FOLDER,
      'chdir',
      process.cwd(),
      folder,
    );
  } else if (mount.home !== undefined && require('../home/native.js').enter(folder)) {
    mount.cwd = undefined;
  } else {
    // Native code resolves relative paths too.
    if (mount.relocated) disk.chdir(require('../native/extract.js').extractForNativeCode(found));
    mount.cwd = mount.pathOf(found);
  }
}

/** @param {string} folder the packed working folder of whoever started this thread or process */
function enter(folder) {
  if (host.internalBinding('worker').isMainThread) return process.chdir(folder);
  mount.cwd = folder;
  process.cwd = () => folder;
}

module.exports = { chdir, enter };

// A working folder that the kernel doesn't know by the app's path. Relative paths are then resolved here.
'use strict';

const mount = require('../mount.js');
const { isAboveTheApp } = require('./ancestors.js');
const disk = require('../disk/bindings.js');

const NOT_A_FOLDER = host.internalBinding('uv')[process.platform === 'win32' ? 'UV_ENOENT' : 'UV_ENOTDIR'];

const { cwd: realCwd } = host.internalBinding('process_methods');
host.internalBinding('process_methods').cwd = () => mount.cwd ?? realCwd();

/** @param {string} folder */
function chdir(folder) {
  const found = isAboveTheApp(folder) ? mount.top.parent : mount.locate(folder);
  if (found === undefined || typeof found === 'string') {
    disk.chdir(found ?? folder);
    const shown = found && mount.shown(require('node:path').resolve(found));
    mount.cwd = shown && mount.home?.canonical(shown) !== undefined && shown !== realCwd() ? shown : undefined;
  } else if (typeof found === 'number' || !found.isFolder) {
    const errno = typeof found === 'number' ? found : NOT_A_FOLDER;
    throw require('./errors.js').fsError(errno, 'chdir', process.cwd(), folder);
  } else if (found === mount.top.parent) {
    mount.cwd = mount.realBase ?? mount.base;
  } else {
    // Native code resolves relative paths too.
    if (host.manifest.relocated) disk.chdir(require('../native/outside.js')(mount.pathOf(found), 'addon'));
    mount.cwd = mount.pathOf(found);
  }
}

/** @param {string} folder the working folder that this thread or process starts in */
function enter(folder) {
  if (host.internalBinding('worker').isMainThread) return process.chdir(folder);
  mount.cwd = folder;
  process.cwd = () => folder;
}

module.exports = { chdir, enter };

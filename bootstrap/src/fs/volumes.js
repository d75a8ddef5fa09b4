// A real folder below /snapshot, such as a container's volume, holds what isn't packed there.
'use strict';

const { dirname, resolve, sep } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');

/** @type {boolean | undefined} */
let hasAny;

/** @param {string} file */
module.exports = function isOnVolume(file) {
  hasAny ??=
    mount.realBase === undefined &&
    host.manifest.server === undefined &&
    attempt(() => disk.existsSync(mount.base)) === true;
  if (!hasAny || !file.startsWith(mount.base + sep) || mount.entryAt(file) !== undefined) return false;
  let real = resolve(file);
  while (!disk.existsSync(real)) real = dirname(real);
  // What a container makes on the way to a volume doesn't last.
  return real.startsWith(mount.base + sep) && (real !== mount.root || mount.home === undefined);
};

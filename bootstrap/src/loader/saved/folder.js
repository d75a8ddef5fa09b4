// Where saved code lies: <cache>/<name>/<digest>, as for extracted files, but never a folder that
// goes away on exit. This can't ask native/cache-folder.js, which needs half of the bootstrap.
'use strict';

const { sep, isAbsolute } = require('node:path');
const attempt = require('../../attempt.js');
const disk = require('../../disk/bindings.js');
const { namedCache, ownName, userCaches } = require('../../native/cache-places.js');

const { env, platform } = process;
const { manifest } = host;
const { getAsset } = host.internalBinding('sea');
const MODE = 1;
const OWNER = 3;

/** @type {string} The backpack's `version`, read from its header. */
const version = Buffer.prototype.hexSlice.call(new Uint8Array(getAsset('pack0000'), 32, 10));

/**
 * Whether a folder or a file is the user's alone. What lies in the cache gets run.
 * @param {number[]} stats
 */
function isPrivate(stats) {
  const user = process.geteuid?.();
  return user === undefined || (stats[OWNER] === user && (stats[MODE] & 0o022) === 0);
}

/** @param {string} level made if it is missing */
function claim(level) {
  let stats = disk.lstat(level, false, undefined, false);
  if (stats === undefined) {
    disk.mkdir(level, 0o700, true);
    stats = disk.lstat(level, false, undefined, true);
  }
  return (stats[MODE] & 0o170000) === 0o040000 && isPrivate(stats);
}

/**
 * @param {string | undefined} parent
 * @param {string} below the way from there to the cache
 */
function folderIn(parent, below) {
  if (!parent || !isAbsolute(parent)) return undefined;
  const app = parent + below + sep + manifest.name;
  const folder = app + sep + version;
  return attempt(() => claim(parent + below) && claim(app) && claim(folder)) ? folder : undefined;
}

/** @param {string} named */
function realFolder(named) {
  disk.mkdir(named, 0o700, true);
  return disk.realpath(named, 'utf8');
}

/** @returns {string | undefined} */
function findFolder() {
  const named = namedCache();
  const chosen = named ? attempt(() => realFolder(named)) : undefined;
  const own = sep + ownName();
  return (
    folderIn(chosen, '') ??
    folderIn(chosen, own) ??
    folderIn(userCaches(), `${sep}jpkg-apps`) ??
    // Node can't tell whose a folder is on Windows.
    (platform === 'win32' ? undefined : folderIn(env.TMPDIR || env.TMP || env.TEMP || '/tmp', own))
  );
}

module.exports = { version, findFolder, isPrivate };

// An app with native code needs paths that are real. Express sends no file from below a folder such as ~/.local,
// and a space breaks careless shell lines, so the app is shown a link from a private folder that has neither.
'use strict';

const { basename, dirname, join } = require('node:path');
const disk = require('../disk/bindings.js');
const { statsOf, realPath, isWritable, isPrivate, claim } = require('../disk/files.js');
const say = require('./say.js');

const { env } = process;

/** @param {string} folder */
const isAwkward = (folder) => process.platform !== 'win32' && /\/\.| /.test(folder);

/**
 * Apps store their own paths, so it is the same at every start. It is made once native code runs.
 * @param {string} folder
 * @returns {string} that folder, or a place for a link to it
 */
function baseFor(folder) {
  if (!isAwkward(folder)) return folder;
  const name = `${host.manifest.name}-${host.internalBinding('zlib').crc32(folder, 0).toString(16)}`;
  const ownName = require('../native/cache-places.js').ownName();
  const parent = ['/tmp', env.TMPDIR, env.XDG_RUNTIME_DIR]
    .flatMap((temporary) => (temporary && disk.existsSync(temporary) ? join(realPath(temporary), ownName) : []))
    .find((own) => !isAwkward(own) && claim(own) && isWritable(own));
  return parent === undefined ? folder : join(parent, name);
}

/**
 * Whether a command may make this folder or, if it is there, trust it.
 * @param {string} folder
 * @returns {boolean}
 */
function mayUse(folder) {
  const stats = statsOf(folder);
  if (stats !== undefined) {
    const isTrusted = isPrivate(stats) && isPrivate(statsOf(dirname(folder), 'stat'));
    if (!isTrusted && host.parentState === undefined)
      say(`${folder} is passed over, since it is not this user's alone.`);
    return isTrusted;
  }
  let above = dirname(folder);
  while (statsOf(above) === undefined && above !== dirname(above)) above = dirname(above);
  const parent = statsOf(above, 'stat');
  if (!parent?.isFolder || !isWritable(above)) return false;
  // Under sudo, root must make nothing in the user's folder.
  return /^(jpkg-apps|@.*)$/.test(basename(above))
    ? isPrivate(parent)
    : [0, process.geteuid?.() ?? 0].includes(parent.owner);
}

/**
 * @param {string} named
 * @returns {HomePlace | undefined} nothing if the command must live in its cache
 */
function forCommand(named) {
  const folder = join(realPath(dirname(named)), basename(named));
  return mayUse(folder) ? { folder, base: baseFor(folder) } : undefined;
}

module.exports = { isAwkward, baseFor, mayUse, forCommand };

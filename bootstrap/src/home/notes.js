// The hidden folder in a server's home. docs/server-home.md lists what it holds.
'use strict';

const { dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { pack } = require('../payload.js');
const disk = require('../fs/disk.js');
const { statsOf, makeFolders, writeText, uniqueName } = require('../fs/files.js');
const { home, hidden, tenantOf } = require('./place.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const marks = join(hidden, 'released');
const MARK = '.mark';

/** Notes that this build is at home here. */
function sign() {
  makeFolders(hidden);
  // The home may be the app's own checkout.
  writeText(join(hidden, '.gitignore'), '*\n');
  const draft = join(hidden, `home.${uniqueName()}`);
  writeText(draft, `${JSON.stringify({ app: host.manifest.name, build: pack.version })}\n`);
  disk.rename(draft, join(hidden, 'home.json'));
}

/** @returns {boolean} whether the notes are this build's, which in a read-only home they can't become */
function moveIn() {
  const tenant = tenantOf(home.folder);
  if (tenant?.build === pack.version) return true;
  if (tenant === undefined) return home.shared !== undefined || attempt(() => sign() ?? true) === true;
  return require('./upgrade.js')();
}

let isAnnounced = home.shared === undefined;

/** A home that the operator didn't choose is made, and named, only once it is needed. */
function announce() {
  if (isAnnounced) return;
  isAnnounced = true;
  if (tenantOf(home.folder) === undefined) attempt(sign);
  const { start = 'one', why } = /** @type {Required<Home>} */ (home).shared;
  warn(`keeps its files in ${home.folder}, since ${start} is ${why}. Set JPKG_APP_HOME to choose a folder for them.`);
}

/** @param {string} text */
const warn = (text) => attempt(() => disk.writeBuffers(2, [Buffer.from(`${host.manifest.name} ${text}\n`)], null));

/**
 * Whether the app has deleted or replaced a packed entry, so that the disk alone answers for its path.
 * Other processes may do so at any time, so this is never remembered.
 * @param {Entry} entry
 */
const isReleased = (entry) => disk.internalModuleStat(mount.pathOf(entry, marks) + MARK) === 0;

/** @param {Entry} folder */
const hasReleasedIn = (folder) => disk.internalModuleStat(mount.pathOf(folder, marks)) === 1;

/** @param {Entry} entry */
function release(entry) {
  const mark = mount.pathOf(entry, marks) + MARK;
  makeFolders(dirname(mark));
  writeText(mark, '');
}

/**
 * Moves what is in the way into the hidden folder.
 * @param {string} file
 * @param {string} name its path there
 */
function setAside(file, name) {
  const usual = join(hidden, 'displaced', pack.version, name);
  const place = statsOf(usual) === undefined ? usual : `${usual}.${uniqueName()}`;
  makeFolders(dirname(place));
  require('../fs/move.js')(file, place);
}

module.exports = { marks, MARK, sign, moveIn, announce, warn, isReleased, hasReleasedIn, release, setAside };

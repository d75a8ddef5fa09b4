// The last release refused some folders as a home, and so split a server's data over two.
'use strict';

const { basename, join } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, readText, writeText, realPath } = require('../disk/files.js');
const { home, hidden } = require('./layout.js');
const { ownPackage } = require('./entries.js');
const merge = require('./merge.js');
const say = require('./say.js');
const whyShared = require('./shared.js');
const tenantOf = require('./tenant.js');

const { manifest } = host;
/** Holds the path of the folder that is being joined to this one. */
const joining = join(hidden, 'joining');
const inner = join(home.folder, manifest.name);

/** @param {string} folder */
const isEarlierHome = (folder) => tenantOf(folder)?.app === manifest.name && tenantOf(folder)?.format === undefined;
/** @param {string} folder */
const dataIn = (folder) =>
  namesIn(folder).filter((name) => !/^(\.jpkg|lost\+found|node_modules|package\.json)$/.test(name));

/** @returns {string | undefined} where the last release put this server's files, because it refused this folder */
function otherHalf() {
  if (manifest.server === undefined || !whyShared(home.folder)) return undefined;
  const state = process.env.STATE_DIRECTORY?.split(':')[0];
  if (isEarlierHome(inner) && (basename(home.folder) === manifest.name || (state && realPath(state) === home.folder)))
    return inner;
  if (tenantOf(home.folder)?.format !== undefined) return undefined;
  return [state, join(`${home.userData}`, manifest.name)].find(
    (other) => other && realPath(other) !== home.folder && isEarlierHome(other),
  );
}

/**
 * @param {string} start the shared folder that the server was started in
 * @returns {string[]} what an earlier build seems to have kept there by relative paths
 */
function dataLeftIn(start) {
  if (!isEarlierHome(home.folder)) return [];
  return dataIn(start).filter((name) => {
    const file = join(start, name);
    const isKnown = name === '.env' || ownPackage.child(name) || statsOf(join(home.folder, name));
    const isUsers = statsOf(file)?.owner === (process.geteuid?.() ?? 0);
    return isKnown && isUsers && file !== process.execPath && !(statsOf(file)?.isFolder && whyShared(file));
  });
}

/**
 * @param {string} other
 * @returns {string[]} its data, if this home seems to have been used as well
 */
function rivalDataIn(other) {
  const isTheApps = (/** @type {string} */ name) =>
    (name !== '.env' && ownPackage.child(name)) || statsOf(join(other, name));
  return tenantOf(home.folder) !== undefined || dataIn(home.folder).some(isTheApps) ? dataIn(other) : [];
}

/** Stops if both of two folders may hold the server's data. Only a service's two are joined even so. */
function refuseToGuess() {
  const other = home.left ?? otherHalf();
  if (other === undefined || other === inner || statsOf(joining) !== undefined) return;
  const names = (home.left ? dataLeftIn(other) : rivalDataIn(other)).slice(0, 5).join(', ');
  if (names === '') return;
  const then = home.left ? `start it once in ${home.folder}` : `remove ${join(other, '.jpkg')}`;
  say(
    `an earlier build may have kept its data both in ${home.folder} and in ${other} (${names}). Move what is this server's into the first, and ${then}.`,
  );
  process.exit(1);
}

/** @returns {string | undefined} the folder that has yet to move here */
const pending = () => readText(joining) || otherHalf();

/** @returns {boolean} whether there was another half to move here */
function joinHalves() {
  const half = pending();
  if (half === undefined) return false;
  if (readText(joining) !== half) writeText(joining, half);
  // It may hold something of its own name.
  const source = half === inner ? join(hidden, 'half') : half;
  if (half === inner && isEarlierHome(inner)) disk.rename(inner, source);
  say(`moves what an earlier build kept in ${half} to ${home.folder}.`);
  merge(source);
  return true;
}

/** To be called once the home is signed. */
const finish = () => attempt(() => disk.unlink(joining));

module.exports = { refuseToGuess, pending, join: joinHalves, finish };

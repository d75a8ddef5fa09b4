// What jpkg itself makes and moves in a home.
'use strict';

const { dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const { pack } = require('../payload.js');
const disk = require('../disk/bindings.js');
const { statsOf, makeFolders, uniqueName } = require('../disk/files.js');
const { home, hidden } = require('./layout.js');
const say = require('./say.js');

const owner = process.geteuid?.() === 0 ? statsOf(home.folder, 'stat') : undefined;

/**
 * One start as root must not lock the home's owner out.
 * @param {string} file
 */
const giveToOwner = (file) => void (owner?.owner && attempt(() => disk.lchown(file, owner.owner, owner.group)));

/** @param {string} folder */
const make = (folder) => makeFolders(folder, giveToOwner);

/**
 * Moves what is in the way into the hidden folder, and says so.
 * @param {string} file
 * @param {string} name its path there
 * @param {string} why
 */
function displace(file, name, why) {
  const usual = join(hidden, 'displaced', pack.version, name);
  const place = statsOf(usual) === undefined ? usual : `${usual}.${uniqueName()}`;
  make(dirname(place));
  // Said first, since a kill may follow the move.
  say(`${file} moves to ${place}, since ${why}.`);
  require('../disk/move.js')(file, place);
}

module.exports = { giveToOwner, make, displace };

// Moves a folder's contents into the home. Where both have a file, both are kept.
'use strict';

const { join } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../disk/bindings.js');
const { statsOf, remove } = require('../disk/files.js');
const { databaseOf } = require('../disk/databases.js');
const move = require('../disk/move.js');
const { home } = require('./layout.js');
const { displace } = require('./folders.js');
const { keep } = require('./lock.js');

const THE_OTHERS_OWN = /^\.jpkg[\\/](home\.json|\.gitignore|upgrading)$/;

/** @param {string} name */
const isJournal = (name) => Number(databaseOf(name) !== name);

/**
 * @param {string} from
 * @param {string} [below] the path in the home that it stands for
 */
module.exports = function merge(from, below = '') {
  const to = join(home.folder, below);
  /** @type {string[]} */
  const names = statsOf(from) === undefined ? [] : disk.readdir(from, 'utf8', false);
  // A journal goes where its database will, and before it.
  names.sort((a, b) => isJournal(b) - isJournal(a));
  names.forEach((name) => {
    const source = join(from, name);
    const target = join(to, name);
    const database = databaseOf(name);
    const isTaken = statsOf(target) || (statsOf(join(from, database)) && statsOf(join(to, database)));
    keep();
    if (THE_OTHERS_OWN.test(join(below, name))) remove(source);
    else if (statsOf(source)?.isFolder && disk.internalModuleStat(target) === 1) merge(source, join(below, name));
    else if (isTaken) displace(source, join(below, name), `${join(to, database)} has its name`);
    else move(source, target);
  });
  attempt(() => disk.rmdir(from));
};

// A packed file of a server changes when one appears at its path in the home.
'use strict';

const { basename, dirname } = require('node:path');
const attempt = require('../attempt.js');
const { makeFolders } = require('../fs/files.js');
const { home } = require('./place.js');
const { roleOf } = require('./layout.js');
const { spotOf } = require('./overlay.js');

const { FSEvent } = host.internalBinding('fs_event_wrap');

/**
 * @param {string} named a packed file or folder
 * @param {any} watcher
 * @returns {string | undefined} what to watch on the disk, if anything there can change it
 */
module.exports = function counterpart(named, watcher) {
  const { entry, file } = spotOf(named) ?? {};
  if (!entry || !file || roleOf(entry).isCode || roleOf(entry).isInstalled) return undefined;
  const folder = entry.isFolder ? file : dirname(file);
  const { onchange } = watcher;
  if (!(watcher instanceof FSEvent)) {
    // That the disk lacks it is no change.
    watcher.onchange = (/** @type {number} */ status, /** @type {unknown} */ stats) =>
      status < 0 ? undefined : onchange.call(watcher, status, stats);
    return file;
  }
  if (home.shared === undefined) attempt(() => makeFolders(folder));
  if (require('../fs/disk.js').internalModuleStat(folder) !== 1) return undefined;
  if (entry.isFolder) return folder;
  watcher.onchange = (/** @type {number} */ status, /** @type {string} */ _, /** @type {unknown} */ name) =>
    status < 0 || `${name}` === basename(file) ? onchange.call(watcher, status, 'change', name) : undefined;
  return folder;
};

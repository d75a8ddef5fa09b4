// Real paths for what can't see the backpack: in the home, or else in the cache.
'use strict';

const { dirname } = require('node:path');
const mount = require('../mount.js');

/** @type {(...args: Parameters<Home['realize']>) => string} */
module.exports = function realize(file, reader, runs = false) {
  const atHome = mount.home?.realize(file, reader, runs);
  if (atHome !== undefined) return atHome;
  const { extractForNativeCode, requireExecutableFolder } = require('./extract.js');
  const entry = mount.entryAt(file);
  const copy = extractForNativeCode(entry ?? mount.top);
  if (runs) requireExecutableFolder(copy);
  return entry === undefined ? dirname(copy) + mount.canonical(file).slice(mount.base.length) : copy;
};

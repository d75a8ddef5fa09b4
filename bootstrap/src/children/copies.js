// The way back from the path of an extracted copy to the packed file. A shell hands such paths on, and a
// command line that the app wrote down keeps them, with the digest of whichever version wrote it.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { pack } = require('../payload.js');
const { asPattern } = require('./shell-words.js');

const folders = [asPattern(host.manifest.name), `[0-9a-f]{${pack.version.length}}`, asPattern(mount.top.name)];
const IN_A_COPY = new RegExp(`^(-[\\w-]+=)?(.*?[\\\\/]${folders.join('[\\\\/]')})([\\\\/].*)?$`, 's');
/** In a list of paths, or a command, what precedes the copy's path is no part of it. */
const SECOND_PATH = /..[\s:;](\/|\w:\\)/;

/** @param {string} arg a path or a file URL, alone or as the value in `--name=value` */
module.exports = function packedPath(arg) {
  const [, flag = '', copy = '', rest = ''] = IN_A_COPY.exec(arg) ?? [];
  if (copy.startsWith('file:')) return flag + require('node:url').pathToFileURL(mount.pathOf(mount.top)).href + rest;
  if (path.isAbsolute(copy) && !SECOND_PATH.test(copy)) return flag + mount.shown(mount.root + rest);
  return mount.isInApp(arg) ? mount.shown(arg) : arg;
};

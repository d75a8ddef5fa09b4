// The app's paths in text that another program will read become paths that the kernel knows.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { asPattern } = require('./shell-words.js');

const isWindows = process.platform === 'win32';
/** @param {string} folder */
const patternOf = (folder) =>
  folder
    .split(path.sep)
    .map(asPattern)
    .join(isWindows ? '[\\\\/]' : '/');
const folders = (mount.home?.spellings ?? [mount.root]).map(patternOf).join('|');
/** One of the app's folders where a path starts, as in `--in=ROOT`, `-IROOT` or `file://ROOT`. */
const ROOT = new RegExp(`(?<=^|[^\\w-]|(?:^|\\s)-\\w)(?:${folders})(?![\\w.-])`, isWindows ? 'gi' : 'g');
/** A whole word that leads upwards, or such a value in `--name=value`. */
const UPWARDS = /^(["']?(?:-[\w-]+=["']?)?)(\.\.[\\/][^"'$%*?=]*)["']?$/;
const PATH_END = /[\s"':;,|&)]|$/g;

/** @type {typeof import('../native/outside.js')} Most children need no files, so it loads on use. */
const realize = (file, reader, runs) => require('../native/outside.js')(file, reader, runs);

/**
 * Few programs need the packages, which are most of an app.
 * @param {string} text
 * @returns {Reader}
 */
const readerOf = (text) => (text.includes('node_modules') ? 'anything' : 'program');

/**
 * The path of a real base may hold anything, and so be quoted or escaped. Its name never is.
 * @param {string} text
 */
const mentionsRealBase = (text) => mount.realBase !== undefined && text.includes(path.basename(mount.realBase));

/** @param {string} text */
const mentionsApp = (text) =>
  mount.concerns(text) &&
  (mentionsRealBase(text) || text.search(ROOT) >= 0 || text.split(/[\s"'=]+/).some((word) => mount.entryAt(word)));

/**
 * @param {string} written one of the app's folders
 * @param {string} rest the text after it
 * @returns {string | undefined} that folder on the disk, unless the path is none of the app's
 */
function realFolder(written, rest) {
  const folder = path.resolve(written);
  // Beside the app, only what it has made counts: `/snapshot/list` may be meant for a web service.
  const next = mount.isBase(folder) ? /^[\\/]([^\\/\s"':;,|&)]+)/.exec(rest)?.[1] : '';
  if (
    next === undefined ||
    (next && next !== mount.top.name && typeof mount.locate(path.join(folder, next)) !== 'string')
  )
    return undefined;
  // A name may hold a space, so the longest path that is packed counts.
  const paths = Array.from(rest.matchAll(PATH_END), ({ index }) => folder + rest.slice(0, index));
  const file = paths.findLast((each) => mount.entryAt(each));
  const entry = file === undefined ? undefined : mount.entryAt(file);
  if (entry && entry !== mount.top && mount.home === undefined) require('../native/extract.js').extract(entry);
  else if (file) realize(file, readerOf(rest));
  return realize(folder, readerOf(rest));
}

/**
 * @param {string} text a word of a command, or a variable
 * @param {(root: string, at: number) => string} [quote] makes a path safe for its place in the text
 * @param {string} [folder] the program's working folder, if the text may be a relative path
 */
function translate(text, quote = (root) => root, folder) {
  const { 1: before, 2: word } = (folder !== undefined && UPWARDS.exec(text)) || [];
  const above = word && path.resolve(`${folder}`, word);
  // From a server's home, this leads into the rest of its workspace.
  if (above && !mount.isInApp(above) && mount.entryAt(above) && mount.locate(above) !== undefined)
    return before + quote(realize(above, readerOf(word)), before.length) + text.slice(before.length + word.length);
  if (mentionsRealBase(text)) realize(mount.root, readerOf(text));
  return text.replace(ROOT, (written, at) => {
    const rest = text.slice(at + written.length);
    // A variable such as PWD names the home to every program, and few of them look into it.
    const real =
      folder === undefined && rest === '' && written === host.home?.folder ? undefined : realFolder(written, rest);
    if (real === undefined || real === path.resolve(written)) return written;
    const inURL = /file:\/\/\/?$/.test(text.slice(0, at));
    return quote(
      inURL
        ? require('node:url')
            .pathToFileURL(real)
            .pathname.slice(isWindows ? 1 : 0)
        : real,
      at,
    );
  });
}

module.exports = { mentionsApp, readerOf, realize, translate };

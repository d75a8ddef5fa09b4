// Packed paths in text that another program will read become paths of extracted copies.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { asPattern } = require('./shell-words.js');

const isWindows = process.platform === 'win32';
const rootPattern = mount.root
  .split(path.sep)
  .map(asPattern)
  .join(isWindows ? '[\\\\/]' : '/');
/** The root where a path starts, as in `--in=ROOT`, `-IROOT` or `file://ROOT`, and not in the midst of another. */
const ROOT = new RegExp(`(?<=^|[^\\w-]|(?:^|\\s)-\\w)${rootPattern}(?![\\w.-])`, isWindows ? 'gi' : 'g');

/**
 * The path of a cache folder may hold anything, and so be quoted or escaped. Its digest never is.
 * @param {string} text
 */
function mentionsApp(text) {
  if (mount.home !== undefined) return require('../home/programs.js').mentionsApp(text);
  return mount.concerns(text) && (mount.relocated ? text.includes(path.basename(mount.base)) : text.search(ROOT) >= 0);
}

/**
 * @param {string} text
 * @param {(root: string, at: number) => string} [quote] makes a path safe for its place in the text
 * @param {string} [folder] the program's working folder, if the text may be a relative path
 */
function translate(text, quote = (root) => root, folder) {
  if (mount.home !== undefined) return require('../home/programs.js').translate(text, quote, folder);
  if (!mentionsApp(text)) return text;
  if (mount.relocated) require('../native/extract.js').extractForNativeCode(mount.top);
  return text.replace(ROOT, (written, at) => {
    const root = extractMentioned(text.slice(at));
    if (root === mount.root) return written;
    const inURL = /file:\/\/\/?$/.test(text.slice(0, at));
    return quote(
      inURL
        ? require('node:url')
            .pathToFileURL(root)
            .pathname.slice(isWindows ? 1 : 0)
        : root,
      at,
    );
  });
}

/**
 * @param {string} text which starts with a packed path, and may go on after it
 * @returns {string} the copy of the app's root
 */
function extractMentioned(text) {
  const { extract, extractForNativeCode } = require('../native/extract.js');
  const ends = [...text.matchAll(/[\s"':;,|&)]|$/g)].map(({ index }) => index);
  const mentioned = ends
    .reverse()
    .map((end) => mount.entryAt(text.slice(0, end)))
    .find(Boolean);
  if (mentioned !== undefined && mentioned !== mount.top) extract(mentioned);
  return extractForNativeCode(mount.top);
}

module.exports = { mentionsApp, translate };

// What a file is for, which decides who may replace it and when it is extracted.
'use strict';

const SCRIPT = /\.[cm]?[jt]sx?$/i;
const LIBRARY = /\.(node|dll|dylib|so(\.\d+)*)$/i;
const OTHER_CODE = /^package\.json$|\.(wasm|map|exe|sh|bash|bat|cmd|ps1|py|rb|pl|jar)$/i;
const DOCUMENT = /\.(map|md|markdown|flow)$|^(licen[cs]e|readme|changelog|history|notice|authors)([.-]|$)/i;

/** @param {string} name */
const isScript = (name) => SCRIPT.test(name);
/** @param {string} name */
const isCodeName = (name) => SCRIPT.test(name) || LIBRARY.test(name) || OTHER_CODE.test(name);
/** @param {string} name Scripts, types, source maps and documents, which addons have no use for. */
const isForJavaScript = (name) => SCRIPT.test(name) || DOCUMENT.test(name);

/**
 * What isn't code is data. A mode says little, since some disks mark every file as a program.
 * @param {import('./backpack.js').Entry} file
 */
function isCode(file) {
  if (file.isFolder || file.isLink) return false;
  if (isCodeName(file.name)) return true;
  if (file.name.includes('.')) return false;
  return (file.mode & 0o111) !== 0 || file.attachment() !== undefined || host.manifest.entry.endsWith(`/${file.name}`);
}

module.exports = { isScript, isCodeName, isForJavaScript, isCode };

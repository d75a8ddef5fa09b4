// Errors shaped like those of Node's bindings.
'use strict';

const mount = require('../mount.js');

const uv = host.internalBinding('uv');
const READ_ONLY_ADVICE =
  "The app's own files are packed into its executable. Write to a folder on the disk, such as process.cwd(), os.tmpdir() or os.homedir().";

/** @type {Map<number, [string, string]> | undefined} */
let descriptions;
/** @type {Set<string> | undefined} */
let pruned;

/**
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [file]
 * @param {string} [dest]
 */
function fsError(errno, syscall, file, dest) {
  descriptions ??= /** @type {Map<number, [string, string]>} */ (uv.getErrorMap());
  const [code, description] = /** @type {[string, string]} */ (descriptions.get(errno));
  const paths = (file === undefined ? '' : ` '${file}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  const advice = adviceFor(errno, file);
  const error = new Error(`${code}: ${description}, ${syscall}${paths}${advice ? `. ${advice}` : ''}`);
  const pkg = host.manifest.pkg !== undefined && errno === uv.UV_ENOENT;
  return Object.assign(error, { errno, code, syscall }, file && { path: file }, dest && { dest }, pkg && { pkg });
}

/**
 * @param {number} errno
 * @param {string | undefined} file
 */
function adviceFor(errno, file) {
  if (errno === uv.UV_EROFS) return READ_ONLY_ADVICE;
  if (errno !== uv.UV_ENOENT || file === undefined) return undefined;
  if (host.manifest.pruned && wasPruned(file))
    return 'It was left out by --prune: build without that flag, or list the file under "assets".';
  return host.manifest.pkg && 'It was not included into executable at compilation stage: list it under "assets".';
}

/** @param {string} file */
function wasPruned(file) {
  const path = require('node:path');
  pruned ??= new Set(require('../payload.js').pathList('pruned.json').flatMap(withParents));
  // The list holds real paths, so links on the way to the missing part are resolved.
  const missing = [];
  let known = path.resolve(file);
  for (; typeof mount.locate(known) === 'number'; known = path.dirname(known)) missing.unshift(path.basename(known));
  const folder = mount.entryAt(known);
  return (
    folder !== undefined && pruned.has([...mount.pathOf(folder, '').split(path.sep).slice(1), ...missing].join('/'))
  );
}

/** @param {string} shipped */
const withParents = (shipped) => shipped.split('/').map((_, i, parts) => parts.slice(0, i + 1).join('/'));

module.exports = { fsError };

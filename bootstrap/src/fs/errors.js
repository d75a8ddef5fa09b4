// Errors shaped like those of Node's bindings.
'use strict';

const uv = host.internalBinding('uv');
const READ_ONLY_ADVICE =
  "The app's own files are packed into its executable. Write to a folder on the disk, such as process.cwd(), os.tmpdir() or os.homedir().";

/** @type {Map<number, [string, string]> | undefined} */
let descriptions;

/**
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [file]
 * @param {string} [dest]
 */
function fsError(errno, syscall, file, dest) {
  descriptions ??= /** @type {Map<number, [string, string]>} */ (uv.getErrorMap());
  const { 0: code, 1: description } = /** @type {[string, string]} */ (descriptions.get(errno));
  const paths = (file === undefined ? '' : ` '${file}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  const advice = adviceFor(errno, file);
  /** @type {NodeJS.ErrnoException & { dest?: string, pkg?: boolean }} */
  const error = new Error(`${code}: ${description}, ${syscall}${paths}${advice ? `. ${advice}` : ''}`);
  error.errno = errno;
  error.code = code;
  error.syscall = syscall;
  if (file) error.path = file;
  if (dest) error.dest = dest;
  if (host.manifest.pkg !== undefined && errno === uv.UV_ENOENT) error.pkg = true;
  return error;
}

/**
 * @param {number} errno
 * @param {string | undefined} file
 */
function adviceFor(errno, file) {
  if (errno === uv.UV_EIO && file === undefined) return 'This executable is damaged: download it again.';
  if (errno === uv.UV_EROFS) return host.manifest.server ? undefined : READ_ONLY_ADVICE;
  if (errno !== uv.UV_ENOENT || file === undefined) return undefined;
  if (host.manifest.pruned && require('../pruned.js').wasPruned(file)) return require('../pruned.js').ADVICE;
  return host.manifest.pkg && 'It was not included into executable at compilation stage: list it under "assets".';
}

module.exports = { fsError };

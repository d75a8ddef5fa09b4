// How a file on the disk, such as a plugin or a user's test, finds a package.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { isScript } = require('../kinds.js');
const { internal, originals } = require('../internals.js');
const { isOwn, insteadOf, forLackOf } = require('./lent-packages.js');
const { forDisk } = require('./search.js');

const PACKAGE_NAME = /^(?![.#])(@[^/\\]+\/)?[^/\\:]+(?=\/|$)/;
const { pathToFileURL } = internal('url');

/** @param {string} file */
const exists = (file) => host.internalBinding('fs').internalModuleStat(file) === 0;

/**
 * Code may also search from a file that it has made up. That one counts as packed among packed scripts.
 * @param {string} file
 */
function isOnDisk(file) {
  if (mount.entryAt(file) !== undefined) return false;
  const folder = mount.entryAt(path.dirname(file));
  return !folder?.isFolder || exists(file) || !folder.children().some(({ name }) => isScript(name));
}

/**
 * @param {string} name
 * @param {string} from a file
 * @returns {string | undefined} the package's folder by Node's rules
 */
function locate(name, from) {
  const search = (/** @type {string} */ base) =>
    attempt(() => path.dirname(originals.getPackageJSONURL(name, pathToFileURL(base)).packageJSONPath));
  // The packages of a workspace lie above the app's own folder, but not above its home.
  const inApp = mount.isInApp(from) ? search(mount.canonical(from)) : undefined;
  return inApp !== undefined && mount.isInApp(inApp) ? mount.shown(inApp) : search(from);
}

/**
 * @param {string} specifier
 * @param {string[]} starts the files from which it is sought
 * @param {boolean} [isImported] false if packed code only asks what lies there
 * @returns {{ folder: string, subpath: string, isLent: boolean } | undefined}
 */
function findPackage(specifier, starts, isImported = true) {
  const name = PACKAGE_NAME.exec(specifier)?.[0];
  if (name === undefined) return undefined;
  const onDisk = starts.map((from) => locate(name, from)).find(Boolean);
  // A tool that looks around its user's project must learn what is really installed there.
  const mayBorrow = () => isImported && exists(starts[0]) && !starts[0].endsWith('.json');
  const lent = onDisk === undefined ? mayBorrow() && forLackOf(name) : insteadOf(name, onDisk);
  const folder = lent || onDisk;
  return folder === undefined ? undefined : { folder, subpath: specifier.slice(name.length), isLent: Boolean(lent) };
}

/**
 * @param {(request: string, parent: any) => string} resolve
 * @param {{ folder: string, subpath: string }} found
 */
function requireFrom(resolve, { folder, subpath }) {
  const filename = path.join(folder, 'package.json');
  const { name, exports } = internal('modules/package_json_reader').read(filename);
  // Node applies a package's `exports` when it asks for its own name.
  return resolve(exports == null ? folder + (subpath || path.sep) : name + subpath, { filename, paths: [] });
}

/**
 * @param {(request: string, parent: any, options?: any) => string} resolve Node's, among the app's files
 * @param {string} request
 * @param {any} parent
 * @param {any} options
 */
function resolveRequire(resolve, request, parent, options) {
  const given = /** @type {unknown[] | undefined} */ (Array.isArray(options?.paths) ? options.paths : undefined);
  const starts = given?.map((folder) => path.resolve(`${folder}`, '_')) ?? [path.resolve(parent.filename)];
  const usual = () => resolve(request, parent, options);
  if (!starts.every(isOnDisk) || require('node:module').isBuiltin(request)) return usual();
  return forDisk(() => {
    const inFolder = (/** @type {Parameters<typeof requireFrom>[1] | undefined} */ found) =>
      found &&
      attempt(() => requireFrom((name, from) => resolve(name, from, { conditions: options?.conditions }), found));
    const find = (/** @type {boolean} */ isImported) => findPackage(request, starts, isImported);
    try {
      const file = usual();
      const twin = isOwn(request) ? find(false) : undefined;
      return (twin?.isLent && inFolder(twin)) || file;
    } catch (/** @type {any} */ error) {
      const file = error?.code === 'MODULE_NOT_FOUND' ? inFolder(find(given === undefined)) : undefined;
      if (file === undefined) throw error; // node-do-not-add-exception-line
      return file;
    }
  });
}

module.exports = { isOnDisk, findPackage, resolveRequire };

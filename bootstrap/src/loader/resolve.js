// Where `require` looks. Most answers are known without a search, and the rest are left to Node.
'use strict';

const { sep, dirname, isAbsolute } = require('node:path');
const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');
const { scriptAt, scriptNamed, pathOfScript } = require('./scripts.js');
const stock = require('./stock.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const { Module } = internal('modules/cjs/loader');
const { isBuiltin } = Module;
const { ObjectGetOwnPropertyNames } = internal('test/binding').primordials;
const NODE_MODULES = `${sep}node_modules`;

/** @type {Map<string, string[]>} */
const searchPaths = new Map();

/**
 * @param {Entry} folder
 * @param {string} [shown] its path
 * @returns {string[]} which must not be changed
 */
function searchPathsOf(folder, shown = mount.pathOf(folder)) {
  let paths = searchPaths.get(shown);
  if (paths === undefined) {
    const above = folder === mount.top ? [] : searchPathsOf(/** @type {Entry} */ (folder.parent));
    paths = folder.name === 'node_modules' ? above : [shown + NODE_MODULES].concat(above);
    searchPaths.set(shown, paths);
  }
  return paths;
}

// The search for packages stops at the app's root: above it are the user's own files.
wrap(Module, '_nodeModulePaths', (original) => (from) => {
  let paths = searchPaths.get(from);
  if (paths !== undefined) return paths.slice();
  const folder = typeof from === 'string' && !stock.hasEarlyPatches ? mount.entryAt(from) : undefined;
  if (folder?.isFolder && mount.pathOf(folder) === from) return searchPathsOf(folder, from).slice();
  const usual = /** @type {string[]} */ (original(from));
  if (usual.length === 0 || !mount.isInApp(usual[0])) return usual;
  paths = /** @type {string[]} */ (original(mount.canonical(dirname(usual[0])))).filter(mount.isInApp).map(mount.shown);
  if (isAbsolute(from)) searchPaths.set(from, paths.slice());
  return paths;
});

/** @param {unknown} request */
const isScriptsOwnPath = (request) =>
  typeof request === 'string' && isAbsolute(request) && !mount.isData(request) && scriptNamed(request) !== undefined;

// A file must load once, by whichever of its paths it was reached.
wrap(Module, '_findPath', (find) => (request, folders, isMain, conditions) => {
  if (!stock.hasEarlyPatches && isScriptsOwnPath(request)) return request;
  const found = require('./search.js').searchFolders(folders, (some) => find.call(Module, request, some, isMain, conditions));
  return found && mount.shown(found);
});

function hasStockExtensions() {
  const names = ObjectGetOwnPropertyNames(Module._extensions);
  return names.length === 3 && names[0] === '.js' && names[1] === '.json' && names[2] === '.node';
}

/** @param {any} module */
function hasStockPaths({ path, paths }) {
  const usual = searchPaths.get(path);
  if (usual === undefined || paths?.length !== usual.length) return false;
  for (let i = 0; i < usual.length; i++) if (paths[i] !== usual[i]) return false;
  return true;
}

/**
 * @param {unknown} request
 * @param {any} parent
 * @param {any} [options]
 * @returns {Entry | undefined} the packed script that asks, if nothing changes how Node would search from it
 */
function usualAsker(request, parent, options) {
  const isUsual =
    typeof request === 'string' &&
    typeof parent?.filename === 'string' &&
    parent.id &&
    options?.paths === undefined &&
    options?.conditions === undefined &&
    !stock.hasEarlyPatches &&
    Module._findPath === stock.findPath &&
    Module._resolveLookupPaths === stock.lookupPaths &&
    Module._stat === stock.stat &&
    hasStockExtensions() &&
    (request[0] === '.' || hasStockPaths(parent));
  return isUsual ? scriptNamed(parent.filename) : undefined;
}

/**
 * `#imports` and a package's own name get past `_findPath`.
 * @param {unknown} request
 * @param {any} parent
 */
function isMapped(request, parent) {
  if (typeof request !== 'string' || request[0] === '.' || isAbsolute(request)) return false;
  const name = typeof parent?.filename === 'string' && require('./packages.js').scopeOf(parent.filename)?.[0];
  return request[0] === '#' || (name && `${request}/`.startsWith(`${name}/`));
}

/**
 * @param {unknown} request
 * @param {any} parent
 * @param {any} options
 */
const mayStartOnDisk = (request, parent, options) =>
  typeof request === 'string' &&
  (Array.isArray(options?.paths) || (typeof parent?.filename === 'string' && scriptAt(parent.filename) === undefined));

/**
 * @param {(request: string, parent: any, options: any) => string} resolve Node's
 * @param {string} request
 * @param {any} parent
 * @param {any} options
 */
function searchFor(resolve, request, parent, options) {
  /** @type {typeof resolve} */
  const find = (request, parent, options) =>
    isMapped(request, parent) ? mount.shown(require('./search.js').search(() => resolve(request, parent, options))) : resolve(request, parent, options);
  return mayStartOnDisk(request, parent, options)
    ? require('./disk-files.js').resolveRequire(find, request, parent, options)
    : find(request, parent, options);
}

wrap(
  Module,
  '_resolveFilename',
  (resolve) =>
    function resolveFilename(request, parent, isMain, options) {
      if (isBuiltin(request)) return resolve.call(this, request, parent, isMain, options);
      const asker = usualAsker(request, parent, options);
      const known = asker && require('./answers.js').answerTo(asker, request, 'required');
      if (known !== undefined) return pathOfScript(known);
      try {
        const found = searchFor((name, from, how) => resolve.call(this, name, from, isMain, how), request, parent, options);
        if (asker !== undefined) require('./answers.js').learn(asker, request, 'required', found);
        return found;
      } catch (/** @type {any} */ error) {
        // The bootstrap's frames would fill the trace, and push the app's out of it.
        if (error?.code === 'MODULE_NOT_FOUND') Error.captureStackTrace(error, resolveFilename);
        throw error;
      }
    },
);

wrap(
  Module.prototype,
  'require',
  (original) =>
    function (request) {
      const filename = isBuiltin(request) ? undefined : require('./direct.js').find(this, request);
      return filename === undefined ? original.call(this, request) : require('./direct.js').load(this, filename);
    },
);

module.exports = { usualAsker };

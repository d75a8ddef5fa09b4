// Speeds Node's CommonJS loader up with what the build knows. Anything unusual is left to Node.
'use strict';

const { sep, dirname, isAbsolute } = require('node:path');
const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');
const { compiledOf, tableApplies } = require('./compiled.js');
const { scopeOf } = require('./packages.js');
const { search, searchFolders } = require('./search.js');
const { compileCached } = require('./code-cache.js');

const { Module, kIsExecuting } = internal('modules/cjs/loader');
const helpers = internal('modules/helpers');
const { compileFunction } = host.internalBinding('contextify');
const { vm_dynamic_import_default_internal: importsAsUsual } = host.internalBinding('symbols');
const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
const NODE_MODULES = `${sep}node_modules`;

/** @type {Map<string, string[]>} */
const searchPaths = new Map();

// The search for packages stops at the app's root: above it are the user's own files.
wrap(Module, '_nodeModulePaths', (original) => (from) => {
  let paths = searchPaths.get(from);
  if (paths !== undefined) return paths.slice();
  const usual = /** @type {string[]} */ (original(from));
  if (usual.length === 0 || !mount.isInApp(usual[0])) return usual;
  paths = /** @type {string[]} */ (original(mount.canonical(dirname(usual[0])))).filter(mount.isInApp).map(mount.shown);
  if (isAbsolute(from)) searchPaths.set(from, paths.slice());
  return paths;
});

// A file must load once, by whichever of its paths it was reached.
wrap(Module, '_findPath', (find) => (request, folders, isMain, conditions) => {
  const found = searchFolders(folders, (some) => find.call(Module, request, some, isMain, conditions));
  return found && mount.shown(found);
});

const stock = {
  findPath: Module._findPath,
  lookupPaths: Module._resolveLookupPaths,
  wrap: Module.wrap,
  wrapper: Module.wrapper[0],
};
const extensionCount = Object.keys(Module._extensions).length;

/** @type {Map<string, Record<string, string> | undefined>} */
const tables = new Map();

/** @param {string} file */
function tableOf(file) {
  if (!tables.has(file)) {
    const entry = mount.entryAt(file);
    tables.set(file, entry === undefined || entry.isFolder ? undefined : compiledOf(entry)?.required);
  }
  return tables.get(file);
}

/**
 * @param {string} request
 * @param {any} parent
 * @param {any} options
 */
function answerFromTable(request, parent, options) {
  if (typeof parent?.filename !== 'string' || options?.paths !== undefined || options?.conditions !== undefined)
    return undefined;
  const answer = tableOf(parent.filename)?.[request];
  if (typeof answer !== 'string' || !tableApplies(answer)) return undefined;
  const isUntouched =
    Module._findPath === stock.findPath &&
    Module._resolveLookupPaths === stock.lookupPaths &&
    Object.keys(Module._extensions).length === extensionCount &&
    (request[0] === '.' || parent.paths?.[0] === parent.path + NODE_MODULES);
  return isUntouched ? mount.absolute(answer) : undefined;
}

/**
 * @param {string} request
 * @param {any} parent
 */
function isOwnName(request, parent) {
  const name = request[0] !== '.' && typeof parent?.filename === 'string' && scopeOf(parent.filename)?.[0];
  return name && `${request}/`.startsWith(`${name}/`);
}

/**
 * @param {unknown} request
 * @param {any} parent
 * @param {any} options
 */
const mayStartOnDisk = (request, parent, options) =>
  typeof request === 'string' &&
  (Array.isArray(options?.paths) ||
    (typeof parent?.filename === 'string' && mount.entryAt(parent.filename) === undefined));

wrap(
  Module,
  '_resolveFilename',
  (resolve) =>
    function (request, parent, isMain, options) {
      const known = answerFromTable(request, parent, options);
      if (known !== undefined) return known;
      /** @type {(request: string, parent: any, options: any) => string} */
      const find = (request, parent, options) => {
        const usual = () => resolve.call(this, request, parent, isMain, options);
        // `#imports` and a package's own name get past `_findPath`.
        const isMapped = typeof request === 'string' && (request[0] === '#' || isOwnName(request, parent));
        return isMapped ? mount.shown(search(usual)) : usual();
      };
      return mayStartOnDisk(request, parent, options)
        ? require('./disk-files.js').resolveRequire(find, request, parent, options)
        : find(request, parent, options);
    },
);

/**
 * @param {any} module
 * @param {string} content
 * @param {string} filename
 * @param {string | undefined} format
 * @returns {Function | undefined}
 */
function wrapperFromCache(module, content, filename, format) {
  const entry = typeof filename === 'string' ? mount.entryAt(filename) : undefined;
  if (entry === undefined || entry.isFolder) return undefined;
  const isPlain =
    (format === undefined || format === 'commonjs') &&
    Module.wrap === stock.wrap &&
    Module.wrapper[0] === stock.wrapper;
  if (!isPlain && !compiledOf(entry)?.sourceless) return undefined;
  /** @type {(source: string, cache: Buffer) => Function} */
  const fromCache = (source, cache) => {
    const result = compile(source, filename, cache, false);
    if (result.sourceMapURL) {
      const { maybeCacheSourceMap } = internal('source_map/source_map_cache');
      maybeCacheSourceMap(filename, source, module, false, result.sourceURL, result.sourceMapURL);
    }
    // On rejecting a cache V8 compiles the source, so the function is good either way.
    return result.function;
  };
  return compileCached(entry, content, 'commonjs', fromCache, serializer(content, filename));
}

/**
 * Compiles as Node's loader does.
 * @param {string} source
 * @param {string} filename
 * @param {Buffer | undefined} cache
 * @param {boolean} serializes
 */
function compile(source, filename, cache, serializes) {
  return compileFunction(source, filename, 0, 0, cache, serializes, undefined, [], PARAMETERS, importsAsUsual);
}

/**
 * It is kept until the exit, so it must not hold on to the module.
 * @param {string} source
 * @param {string} filename
 */
const serializer = (source, filename) => () => compile(source, filename, undefined, true).cachedData;

/** @param {any} module */
const isAmongPacked = ({ filename, path }) =>
  mount.home !== undefined &&
  typeof filename === 'string' &&
  path === dirname(filename) &&
  mount.entryAt(filename) === undefined &&
  mount.entryAt(path) !== undefined;

wrap(
  Module.prototype,
  '_compile',
  (original) =>
    function (content, filename, format) {
      const wrapper = wrapperFromCache(this, content, filename, format);
      // Node keeps its answers by `module.path`, and those for a file on the disk don't hold for its packed neighbours.
      if (wrapper === undefined && isAmongPacked(this)) this.path += sep;
      if (wrapper === undefined) return original.call(this, content, filename, format);
      helpers.setHasStartedUserCJSExecution();
      this[kIsExecuting] = true;
      const result = wrapper.call(
        this.exports,
        this.exports,
        helpers.makeRequireFunction(this),
        this,
        filename,
        dirname(filename),
      );
      this[kIsExecuting] = false;
      return result;
    },
);

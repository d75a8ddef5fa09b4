// Loads CommonJS modules straight from the backpack, with their code caches. Anything unusual is left to Node.
'use strict';

const fs = require('node:fs');
const { sep, dirname } = require('node:path');
const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');
const { sourceOf } = require('../source.js');
const { compiledOf } = require('./compiled.js');
const { scriptAt } = require('./scripts.js');
const stock = require('./stock.js');
const { compileCached, isKnownAsCommonJS } = require('./code-cache.js');

const { Module, kIsExecuting, kModuleSource } = internal('modules/cjs/loader');
const helpers = internal('modules/helpers');
const hooks = internal('modules/customization_hooks');
const { compileFunction } = host.internalBinding('contextify');
const { vm_dynamic_import_default_internal: importsAsUsual } = host.internalBinding('symbols');
const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

/**
 * @param {any} module
 * @param {string} content
 * @param {string} filename
 * @param {string | undefined} format
 * @returns {Function | undefined}
 */
function wrapperFromCache(module, content, filename, format) {
  const entry = typeof filename === 'string' ? scriptAt(filename) : undefined;
  if (entry === undefined) return undefined;
  const isPlain =
    (format === undefined || format === 'commonjs') &&
    !stock.hasEarlyCompiler &&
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

// What has compiled as CommonJS needs no package.json to say so, and no file system to read it.
wrap(Module._extensions, '.js', (original) => (module, filename) => {
  const isUnobserved =
    !stock.hasEarlyPatches &&
    module?._compile === stock.compile &&
    module[kModuleSource] === undefined &&
    hooks.loadHooks.length === 0 &&
    fs.readFileSync === stock.readFile &&
    typeof filename === 'string';
  const entry = isUnobserved ? scriptAt(filename) : undefined;
  const isDirect = entry !== undefined && isKnownAsCommonJS(entry) && (filename.endsWith('.js') || filename.endsWith('.cjs'));
  if (!isDirect) return original(module, filename);
  mount.home?.passOver(entry);
  module._compile(sourceOf(entry), filename, 'commonjs');
});

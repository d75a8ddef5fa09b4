// Makes a code cache that holds every function of a module, without running any of it.
// The build uses this too, under the target's own Node.
'use strict';

const { compileFunction } = host.internalBinding('contextify');
const { ModuleWrap } = host.internalBinding('module_wrap');
const { setFlagsFromString } = host.internalBinding('v8');

const COMMONJS_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
const FLAG_HASH = { start: 12, end: 16 };

/**
 * Stamps a cache with the hash of the V8 flags now in force, which V8 compares with its own.
 * @param {Buffer} cache
 */
function underPresentFlags(cache) {
  new (require('node:vm').Script)('').createCachedData().copy(cache, FLAG_HASH.start, FLAG_HASH.start, FLAG_HASH.end);
  return cache;
}

/**
 * @param {string} source
 * @param {'commonjs' | 'module'} format
 * @param {string} name
 * @param {string[]} [parameters]
 * @returns {Buffer}
 * @throws {SyntaxError}
 */
function compileEagerly(source, format, name, parameters = COMMONJS_PARAMETERS) {
  let cache;
  setFlagsFromString('--no-lazy');
  try {
    cache =
      format === 'module'
        ? new ModuleWrap(name, undefined, source, 0, 0).createCachedData()
        : compileFunction(source, name, 0, 0, undefined, true, undefined, [], parameters, Symbol()).cachedData;
  } finally {
    setFlagsFromString('--lazy');
  }
  return underPresentFlags(cache);
}

module.exports = { compileEagerly, underPresentFlags };

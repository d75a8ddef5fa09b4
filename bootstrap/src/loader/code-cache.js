// Compiles a packed module from a code cache, where there is one that fits.
'use strict';

const { internal } = require('../internals.js');
const { compiledOf, isSourceOf } = require('./compiled.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {'commonjs' | 'module'} Format */

/** @type {boolean | undefined} */
let isObserved;

/** A debugger's first breakpoint and coverage counters need code that is compiled afresh. */
function wantsFreshCode() {
  const { getOptionValue } = internal('options');
  return (isObserved ??= getOptionValue('--inspect-brk') || Boolean(process.env.NODE_V8_COVERAGE));
}

/**
 * @template T
 * @param {Entry} entry
 * @param {string} source as the loader has it, after any hooks
 * @param {Format} format
 * @param {(source: string, cache: Buffer) => T | undefined} compile gives undefined if V8 rejects the cache
 * @returns {T | undefined} undefined if Node is to compile the source
 */
module.exports = function compileCached(entry, source, format, compile) {
  const compiled = compiledOf(entry);
  const cache = compiled?.format === format ? compiled.cache : undefined;
  if (compiled?.sourceless) return cache && require('./sourceless.js')(entry, cache, compile);
  const usesUserCache = host.manifest.bytecode === 'user';
  if ((cache === undefined && !usesUserCache) || wantsFreshCode() || !isSourceOf(entry, source)) return undefined;
  return cache ? compile(source, cache) : require('./user-cache.js').compileThrough(entry, source, format, compile);
};

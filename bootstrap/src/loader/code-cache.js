// Compiles a packed module from a code cache, where there is one that fits.
'use strict';

const { internal } = require('../internals.js');
const { isSourceOf } = require('../source.js');
const { compiledOf } = require('./compiled.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {'commonjs' | 'module'} Format */

/** @type {boolean | undefined} */
let isObserved;

/** A debugger's first breakpoint and coverage counters need code that is compiled afresh. */
function wantsFreshCode() {
  const { getOptionValue } = internal('options');
  return (isObserved ??= getOptionValue('--inspect-brk') || Boolean(process.env.NODE_V8_COVERAGE));
}

/** A shorter module compiles as fast as its saved cache is read. */
const SMALLEST_SAVED = 256;

/** @type {typeof import('./saved/store.js') | undefined} */
let saved = host.manifest.bytecode === 'user' ? require('./saved/store.js') : undefined;
/** Less source than this compiles faster than the saved code is found, and then the disk is left alone. */
let bytesUntilSaving = host.manifest.bytecode === 'none' ? Infinity : 16 * 1024;

/**
 * @template T
 * @param {Entry} entry
 * @param {string} source as the loader has it, after any hooks
 * @param {Format} format
 * @param {(source: string, cache: Buffer) => T | undefined} compile gives undefined if V8 rejects the cache
 * @param {import('./saved/store.js').Script['serialize']} serialize
 * @returns {T | undefined} undefined if Node is to compile the source
 */
function compileCached(entry, source, format, compile, serialize) {
  const compiled = compiledOf(entry);
  let cache = compiled?.format === format ? compiled.cache : undefined;
  if (compiled?.sourceless) return cache && require('./sourceless.js')(entry, cache, compile);
  if (wantsFreshCode() || !isSourceOf(entry, source)) return undefined;
  if (compiled?.format === undefined && source.length >= SMALLEST_SAVED) {
    if ((bytesUntilSaving -= source.length) < 0) saved ??= require('./saved/store.js');
    cache = saved?.take(`${format} ${entry.id}`, serialize);
    saved?.saveWhenQuiet();
  }
  return cache && compile(source, cache);
}

/** @param {Entry} entry */
const isKnownAsCommonJS = (entry) => compiledOf(entry)?.format === 'commonjs' || saved?.has(`commonjs ${entry.id}`);

module.exports = { compileCached, isKnownAsCommonJS };

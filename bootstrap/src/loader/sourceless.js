// Runs a module of which only the bytecode shipped. The file holds a blank of the source's length.
'use strict';

/**
 * @template T
 * @param {import('../backpack.js').Entry} entry
 * @param {Buffer} cache
 * @param {(source: string, cache: Buffer) => T | undefined} compile
 */
module.exports = function compileSourceless(entry, cache, compile) {
  // There is no source to fall back on, so V8 flags in NODE_OPTIONS must not get the cache rejected.
  const compiled = compile(entry.text(), require('./eager.js').underPresentFlags(Buffer.from(cache)));
  if (compiled !== undefined) return compiled;
  throw new Error(
    `V8 rejected the bytecode of ${require('../mount.js').pathOf(entry)}, and --sourceless left no source to compile.`,
  );
};

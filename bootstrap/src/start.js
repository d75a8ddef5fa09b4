// The executable's main script, and every worker's. The build wraps it in a function of `manifest`
// and `parentState`. It never has a code cache, so it stays tiny.
/* global manifest, parentState */
'use strict';

const { emitWarning } = process;
process.emitWarning = () => {};
const { internalBinding } = /** @type {any} */ (process.getBuiltinModule('internal/test/binding'));
process.emitWarning = emitWarning;

const { getAsset } = internalBinding('sea');
const { compileFunction } = internalBinding('contextify');
const { latin1Slice } = /** @type {any} */ (Buffer.prototype);
const referrer = Symbol();

/** @type {typeof host.compile} */
const compile = (asset, cache, serializes = false) => {
  const source = latin1Slice.call(new Uint8Array(getAsset(asset)));
  const name = `node:internal/jpkg/${asset}`;
  const packed = getAsset(`${asset}.cache`);
  const best = packed ? new Uint8Array(packed) : cache;
  return compileFunction(source, name, 0, 0, best, serializes, undefined, [], [], referrer);
};

// @ts-expect-error: both are parameters of the wrapper.
compile('core').function()({ internalBinding, compile, manifest, parentState });

// The executable's main script, and every worker's. The build wraps it in a function of `manifest`
// and `heritage`. It is the one part that has no code cache, so it stays tiny.
/* global manifest, heritage */
'use strict';

const { emitWarning } = process;
process.emitWarning = () => {};
const { internalBinding } = /** @type {any} */ (process.getBuiltinModule('internal/test/binding'));
process.emitWarning = emitWarning;

const { getAsset } = internalBinding('sea');
const { compileFunction } = internalBinding('contextify');

/** @param {string} asset */
function run(asset) {
  const source = Buffer.from(getAsset(asset)).toString();
  const cache = getAsset(`${asset}.cache`);
  const name = `node:internal/jpkg/${asset}`;
  return compileFunction(
    source,
    name,
    0,
    0,
    cache && Buffer.from(cache),
    false,
    undefined,
    [],
    [],
    Symbol(),
  ).function();
}

// @ts-expect-error: both are parameters of the wrapper.
run('core')({ internalBinding, run, manifest, heritage });

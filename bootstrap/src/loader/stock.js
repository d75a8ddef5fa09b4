// Tells whether the CommonJS loader is as the bootstrap has left it. Only then are its shortcuts safe.
'use strict';

const fs = require('node:fs');
const { internal } = require('../internals.js');

const { Module } = internal('modules/cjs/loader');

const parts = () => ({
  load: Module._load,
  resolve: Module._resolveFilename,
  findPath: Module._findPath,
  lookupPaths: Module._resolveLookupPaths,
  nodeModulePaths: Module._nodeModulePaths,
  stat: Module._stat,
  wrap: Module.wrap,
  wrapper: Module.wrapper[0],
  require: Module.prototype.require,
  loadFile: Module.prototype.load,
  compile: Module.prototype._compile,
  js: Module._extensions['.js'],
  readFile: fs.readFileSync,
});

/** Node runs a `--require` of NODE_OPTIONS before the bootstrap, so its patches would lie below ours. */
function findEarlyPatches() {
  if (internal('options').getOptionValue('--require').length === 0) return [];
  const { natives } = host.internalBinding('builtins');
  const isNodes = (/** @type {unknown} */ part) => [natives['internal/modules/cjs/loader'], natives.fs].some((code) => code.includes(`${part}`));
  return Object.entries(parts()).flatMap(([name, part]) => (isNodes(part) ? [] : [name]));
}

const earlyPatches = findEarlyPatches();

const stock = {
  ...parts(),
  hasEarlyPatches: earlyPatches.length > 0,
  hasEarlyCompiler: earlyPatches.some((name) => ['compile', 'wrap', 'wrapper'].includes(name)),
  /** Takes the bootstrap's own patches as given. */
  settle: () => void Object.assign(stock, parts()),
};

module.exports = stock;

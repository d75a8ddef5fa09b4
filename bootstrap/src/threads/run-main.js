// Hands over to the app: the last thing that the bootstrap does in a thread.
'use strict';

const { internal, recompile, wrap, hide } = require('../internals.js');
const { scriptNamed } = require('../loader/scripts.js');
const { isKnownAsCommonJS } = require('../loader/code-cache.js');

const { Module, wrapModuleLoad } = internal('modules/cjs/loader');
const options = internal('options');
const stockRunMain = internal('modules/run_main').executeUserEntryPoint;

/** Node's own runMain has captured the binding that finds a script's package.json. */
const runMain = (main = process.argv[1]) => recompile('internal/modules/run_main').executeUserEntryPoint(main);
if (Module.runMain === stockRunMain) Module.runMain = runMain;
// It asks for the entry's real path, which would load most of fs/.
wrap(internal('modules/helpers'), 'toRealPath', (toRealPath) => (file) => (scriptNamed(file) ? file : toRealPath(file)));

/** Loads the scripts of `--require`, after hiding what only the bootstrap may see. */
function prepare() {
  const { parentState, manifest, builtins } = host;
  const hasEarlyHooks = builtins.get('internal/modules/esm/hooks').loaded && parentState?.script?.doEval !== 'internal';
  if (hasEarlyHooks) require('./early-hooks.js');
  if (!process.execArgv.some((flag) => flag === '--expose-internals' || flag === '--expose_internals')) hide();
  if (manifest.preloads !== undefined && !parentState?.hasOwnFlags) require('../loader/baked-preloads.js');
  Module._preloadModules(parentState?.preloads);
}

/**
 * The usual entry, which needs none of runMain's searching.
 * @param {string} script
 */
function isPlainCommonJS(script) {
  const { getOptionValue } = options;
  if (
    Module.runMain !== runMain ||
    getOptionValue('--import').length + getOptionValue('--experimental-loader').length > 0
  )
    return false;
  const entry = scriptNamed(script);
  if (entry === undefined) return false;
  if (!script.endsWith('.js')) return script.endsWith('.cjs');
  return isKnownAsCommonJS(entry) || require('../loader/packages.js').scopeOf(script)?.[2] !== 'module';
}

/** @param {string} script */
function run(script) {
  if (host.manifest.pkg !== undefined) require('../pkg/contract.js').pkg.entrypoint = script;
  prepare();
  if (!isPlainCommonJS(script)) return Module.runMain(script);
  return wrapModuleLoad(script, null, true);
}

module.exports = { prepare, run };

// The packed modules that `--options` or a start script loads first. Node would look for them before the mount,
// and from the working folder, so the build keeps their flags from it.
'use strict';

const { internal, recompile, wrap } = require('../internals.js');
const valueOf = require('./preload-value.js');

const preloads = (host.manifest.preloads ?? []).map(([flag, shipped]) => ({ flag, value: valueOf(flag, shipped) }));
const valuesOf = (/** @type {string} */ wanted) =>
  preloads.filter(({ flag }) => flag === wanted).map(({ value }) => value);
const thread = host.parentState?.script;

// From here `fork` and `cluster` hand them on.
if (thread === undefined) process.execArgv.push(...preloads.flatMap(({ flag, value }) => [flag, value]));

const imports = valuesOf('--import');
if (imports.length > 0) {
  wrap(
    internal('options'),
    'getOptionValue',
    (get) => (name) => (name === '--import' ? get(name).concat(imports) : get(name)),
  );
  internal('modules/run_main').runEntryPointWithESMLoader = (/** @type {unknown} */ callback) =>
    recompile('internal/modules/run_main').runEntryPointWithESMLoader(callback);
}

internal('modules/cjs/loader').Module._preloadModules(valuesOf('--require'));
for (const url of thread?.doEval === 'internal' ? [] : valuesOf('--experimental-loader'))
  internal('modules/esm/loader').getOrInitializeCascadedLoader().register(url, 'data:');

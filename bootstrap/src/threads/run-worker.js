// Node ran the bootstrap as this worker's `eval` script. Here it runs what the app had asked for.
'use strict';

const { internal } = require('../internals.js');
const runMain = require('../loader/run-main.js');

const EVAL_GLOBALS = ['module', 'exports', 'require', '__filename', '__dirname'];

/** @param {string} code */
function runEval(code) {
  const execution = internal('process/execution');
  Object.defineProperty(process, '_eval', { value: code });
  runMain.prepare();
  if (/--input-type[= ]module(?!-)/.test(process.execArgv.join(' '))) return execution.evalModuleEntryPoint(code);
  return (process.features.typescript ? execution.evalTypeScript : execution.evalScript)('[worker eval]', code);
}

/** @param {string} url */
function runDataURL(url) {
  runMain.prepare();
  internal('modules/run_main').runEntryPointWithESMLoader((/** @type {any} */ loader) => {
    const importsInPhases = host.internalBinding('module_wrap').kEvaluationPhase !== undefined;
    return loader.import(url, undefined, { __proto__: null }, ...(importsInPhases ? [undefined, true] : [true]));
  });
}

/** @param {string} id Node's module that serves loader hooks */
function runHooks(id) {
  const workerThreads = /** @type {any} */ (require('node:worker_threads'));
  const { workerData, parentPort } = workerThreads;
  Object.assign(workerThreads, { workerData: null, parentPort: null });
  // The loaders are set up already, but as for a thread that may start one for hooks.
  const { initializeESM, shouldSpawnLoaderHookWorker } = internal('modules/esm/utils');
  initializeESM(shouldSpawnLoaderHookWorker === undefined);
  internal('process/pre_execution').initializeModuleLoaders = () => {};
  internal(id.slice('internal/'.length))(workerData, parentPort);
  runMain.prepare();
}

module.exports = function runWorker() {
  const {
    script: { filename, doEval },
    nodeOptions,
  } = /** @type {Required<Heritage>} */ (host.heritage);
  if (nodeOptions !== undefined) require('../children/node-arguments.js').setNodeOptions(nodeOptions);
  require('../fs/descriptors.js');
  for (const name of EVAL_GLOBALS) Reflect.deleteProperty(globalThis, name);
  if (doEval === 'classic') return runEval(filename);
  Reflect.deleteProperty(process, '_eval');
  if (process.argv[1] === '[worker eval]') process.argv.splice(1, 1);
  if (doEval === 'internal') return runHooks(filename);
  if (doEval) return runDataURL(filename);
  process.argv.splice(1, 0, filename);
  return runMain.run(filename);
};

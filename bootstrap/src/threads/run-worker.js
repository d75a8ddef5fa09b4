// Node ran the bootstrap as this worker's `eval` script. Here it runs what the app had asked for.
'use strict';

const { internal } = require('../internals.js');
const runMain = require('./run-main.js');

const EVAL_NAME = '[worker eval]';
const EVAL_GLOBALS = ['module', 'exports', 'require', '__filename', '__dirname'];

/**
 * @param {string} code
 * @param {string | undefined} inputType
 */
function runEval(code, inputType) {
  const execution = require('./execution.js')(inputType);
  const type = process.features.typescript ? inputType : inputType?.replace(/.*-typescript$/, '');
  if (type === 'module') forgetEval();
  else Object.defineProperty(process, '_eval', { value: code });
  runMain.prepare();
  if (type === 'module') return execution.evalModuleEntryPoint(code);
  if (type === 'module-typescript') return execution.parseAndEvalModuleTypeScript(code, false);
  if (type === 'commonjs-typescript') return execution.parseAndEvalCommonjsTypeScript(EVAL_NAME, code);
  const mayBeTyped = process.features.typescript && type !== 'commonjs';
  return (mayBeTyped ? execution.evalTypeScript : execution.evalScript)(EVAL_NAME, code);
}

function forgetEval() {
  Reflect.deleteProperty(process, '_eval');
  if (process.argv[1] === EVAL_NAME) process.argv.splice(1, 1);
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
    inputType,
  } = /** @type {Required<ParentState>} */ (host.parentState);
  if (nodeOptions !== undefined) require('../children/node-arguments.js').setNodeOptions(nodeOptions);
  require('../fs/descriptors.js');
  if (doEval === 'running') return undefined;
  for (const name of EVAL_GLOBALS) Reflect.deleteProperty(globalThis, name);
  if (doEval === 'classic') return runEval(filename, inputType);
  forgetEval();
  if (doEval === 'internal') return runHooks(filename);
  if (doEval) return runDataURL(filename);
  process.argv.splice(1, 0, filename);
  return runMain.run(filename);
};

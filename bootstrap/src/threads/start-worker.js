// Makes every worker, Node's thread for loader hooks included, run the bootstrap before its script.
'use strict';

const mount = require('../mount.js');
const stateToPassOn = require('../children/parent-state.js');
const { internal } = require('../internals.js');

const { Worker: NativeWorker } = host.internalBinding('worker');
const { getAsset } = host.internalBinding('sea');
const { SafeMap, ReflectConstruct, JSONStringify } = internal('test/binding').primordials;

const DESCRIPTORS = 'jpkg descriptors';

/** @type {ParentState | undefined} What the options of the worker that is being made have decided. */
let chosen;

/**
 * @param {ParentState} own
 * @param {string} descriptors an expression for the table of open files, which can't travel as text
 * @returns {string} the code that starts the bootstrap in another thread
 */
function bootstrapFor(own, descriptors) {
  const { preloads, inputType, hasOwnFlags } = host.parentState ?? Object.create(null);
  const flags = { preloads, inputType, hasOwnFlags, execArgv: process.execArgv };
  const json = JSONStringify({ __proto__: null, ...stateToPassOn(), cwd: mount.cwd, ...flags, ...own });
  return `${Buffer.from(getAsset('start'))}({ __proto__: null, ...${json}, descriptors: ${descriptors} })`;
}

/** @param {any} message Node's first to a worker */
function withBootstrap(message) {
  const { filename, doEval, environmentData } = message;
  const descriptors = `process.getBuiltinModule('internal/worker').getEnvironmentData('${DESCRIPTORS}')`;
  return {
    ...message,
    filename: bootstrapFor({ script: { filename, doEval }, ...chosen }, descriptors),
    doEval: 'classic',
    environmentData: new SafeMap(environmentData).set(DESCRIPTORS, require('../fs/descriptors.js').table),
  };
}

/** A worker's first message names its script. Node sets the port from C++, through this setter. */
function interceptScript() {
  Object.defineProperty(NativeWorker.prototype, 'messagePort', {
    // @ts-expect-error: a descriptor must inherit nothing that the app has put on Object.prototype.
    __proto__: null,
    set(port) {
      const plain = { __proto__: null, value: port, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, 'messagePort', plain);
      if (!port) return;
      port.postMessage = (/** @type {any} */ message, /** @type {unknown[]} */ transferList) => {
        delete port.postMessage;
        port.postMessage(message.webWorkerData ? message : withBootstrap(message), transferList);
      };
    },
  });
}

/** @param {any} workerThreads */
function interceptFlags(workerThreads) {
  const { Worker } = workerThreads;
  workerThreads.Worker = new Proxy(Worker, {
    construct(target, args, newTarget) {
      const { 0: script, 1: options } = args;
      if (!Array.isArray(options?.execArgv) && !(options?.env && typeof options.env === 'object'))
        return ReflectConstruct(target, args, newTarget);
      return require('./worker-flags.js')(options, (adapted, own) => {
        chosen = own;
        try {
          return ReflectConstruct(target, [script, adapted], newTarget);
        } finally {
          chosen = undefined;
        }
      });
    },
  });
  Worker.prototype.constructor = workerThreads.Worker;
}

module.exports = { bootstrapFor, interceptScript, interceptFlags };

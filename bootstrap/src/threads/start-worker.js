// Makes every worker, Node's thread for loader hooks included, run the bootstrap before its script.
'use strict';

const mount = require('../mount.js');

const { Worker: NativeWorker } = host.internalBinding('worker');
const { getAsset } = host.internalBinding('sea');

const DESCRIPTORS = 'jpkg descriptors';

/** @type {Heritage | undefined} What the options of the worker that is being made have decided. */
let chosen;

/**
 * @param {any} message Node's first to a worker
 */
function withBootstrap(message) {
  const { filename, doEval, environmentData } = message;
  /** @type {Heritage} */
  const heritage = {
    cache: mount.relocated ? mount.base : undefined,
    cwd: mount.cwd,
    preloads: host.heritage?.preloads,
    execArgv: process.execArgv,
    script: { filename, doEval },
    ...chosen,
  };
  const descriptors = `process.getBuiltinModule('internal/worker').getEnvironmentData('${DESCRIPTORS}')`;
  return {
    ...message,
    filename: `${Buffer.from(getAsset('start'))}({ ...${JSON.stringify(heritage)}, descriptors: ${descriptors} })`,
    doEval: 'classic',
    environmentData: new Map([...environmentData, [DESCRIPTORS, require('../fs/descriptors.js').table]]),
  };
}

/** A worker's first message names its script. Node sets the port from C++, through this setter. */
function interceptScript() {
  Object.defineProperty(NativeWorker.prototype, 'messagePort', {
    set(port) {
      Object.defineProperty(this, 'messagePort', { value: port, writable: true, enumerable: true, configurable: true });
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
      const [script, options] = args;
      if (!Array.isArray(options?.execArgv) && !(options?.env && typeof options.env === 'object'))
        return Reflect.construct(target, args, newTarget);
      return require('./worker-flags.js')(options, (adapted, heritage) => {
        chosen = heritage;
        try {
          return Reflect.construct(target, [script, adapted], newTarget);
        } finally {
          chosen = undefined;
        }
      });
    },
  });
  Worker.prototype.constructor = workerThreads.Worker;
}

module.exports = { interceptScript, interceptFlags };

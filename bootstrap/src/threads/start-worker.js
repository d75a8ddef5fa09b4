// Makes every worker, Node's thread for loader hooks included, run the bootstrap before its script.
'use strict';

const mount = require('../mount.js');

const { Worker: NativeWorker } = host.internalBinding('worker');
const { getAsset } = host.internalBinding('sea');

/** @type {string[] | undefined} The `execArgv` option of the worker that is being made. */
let chosenFlags;

/** @param {Heritage['script']} script */
function startScript(script) {
  const { preloads } = chosenFlags
    ? require('../children/node-arguments.js').parse(chosenFlags)
    : (host.heritage ?? {});
  const execArgv = chosenFlags ?? process.execArgv;
  /** @type {Heritage} */
  const heritage = { cache: mount.relocated ? mount.base : undefined, cwd: mount.cwd, preloads, execArgv, script };
  return `${Buffer.from(getAsset('start'))}(${JSON.stringify(heritage)})`;
}

/** A worker's first message names its script. Node sets the port from C++, through this setter. */
function interceptScript() {
  Object.defineProperty(NativeWorker.prototype, 'messagePort', {
    set(port) {
      Object.defineProperty(this, 'messagePort', { value: port, writable: true, enumerable: true, configurable: true });
      if (!port) return;
      port.postMessage = (/** @type {any} */ message, /** @type {unknown[]} */ transferList) => {
        delete port.postMessage;
        const { filename, doEval, webWorkerData } = message;
        const rewritten = webWorkerData
          ? message
          : { ...message, filename: startScript({ filename, doEval }), doEval: 'classic' };
        port.postMessage(rewritten, transferList);
      };
    },
  });
}

/**
 * A worker with flags of its own inherits none, not even the one that the bootstrap needs.
 * @param {any} workerThreads
 */
function interceptFlags(workerThreads) {
  const { Worker } = workerThreads;
  workerThreads.Worker = new Proxy(Worker, {
    construct(target, args, newTarget) {
      const [script, options] = args;
      if (!Array.isArray(options?.execArgv)) return Reflect.construct(target, args, newTarget);
      chosenFlags = options.execArgv.map(String);
      try {
        const { options: flags } = require('../children/node-arguments.js').parse(
          /** @type {string[]} */ (chosenFlags),
        );
        const execArgv = [
          '--expose-internals',
          ...flags.filter(({ name }) => name !== '--require').flatMap(({ words }) => words),
        ];
        return Reflect.construct(target, [script, { __proto__: options, execArgv }], newTarget);
      } finally {
        chosenFlags = undefined;
      }
    },
  });
  Worker.prototype.constructor = workerThreads.Worker;
}

module.exports = { interceptScript, interceptFlags };

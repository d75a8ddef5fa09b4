// Every child process passes through here, after Node has checked its arguments and before libuv gets them.
'use strict';

const { MARKER, STUB, executable } = require('./request.js');
const { Child, isScript } = require('./child.js');
const { startAsNode, isSelf, standIn } = require('./self.js');
const { parse } = require('./node-arguments.js');
const { meansNode } = require('./rules.js');

/**
 * @param {Child} child
 * @param {boolean} isFork
 */
function adaptSelf(child, isFork) {
  const args = child.args.slice(1);
  const exists = (/** @type {string} */ script) => isScript(script, child.resolve(script));
  child.file = executable;
  if (child.getEnv('PKG_EXECPATH') === '' || !(isFork || meansNode(args, exists))) {
    // An executable of several commands goes by the name that it is given.
    if (host.manifest.command !== undefined && isSelf(child.args[0])) child.args[0] = host.manifest.command;
    return require('./other-program.js')(child);
  }
  startAsNode(child, args);
  // An app that starts its entry again after an upgrade wants the new version.
  const { entry, link = entry } = host.manifest;
  if (!isFork && [entry, link].map(require('../mount.js').absolute).includes(`${parse(args).script}`))
    child.file = executable;
}

/**
 * @param {any} options libuv's
 * @param {boolean} [isFork]
 */
function adapt(options, isFork = false) {
  const child = new Child(options);
  // The marker holds a working folder that the kernel doesn't know.
  if (child.args[1]?.startsWith(MARKER)) return Object.assign(child, { cwd: options.cwd });
  const dropped = child.npxWords([child.file, ...child.args.slice(1)]).length;
  if (dropped > 0) Object.assign(child, { file: child.args[dropped], args: child.args.slice(dropped) });
  const args = isSelf(child.file) ? undefined : standIn(child);
  if (args !== undefined) startAsNode(child, args);
  else if (isSelf(child.file)) adaptSelf(child, isFork);
  else require('./other-program.js')(child);
  if (process.platform === 'win32' && child.file === executable && options.stdio?.some((/** @type {any} */ { ipc }) => ipc)) skipStub(child);
  return child;
}

/**
 * Windows sends a socket to a process by its id, which must be the app's and not that of a compact executable's stub.
 * @param {Child} child
 */
function skipStub(child) {
  if (host.program === executable) return;
  child.file = host.program;
  child.setEnv(STUB, `${host.program.match(/[0-9a-f]{20}(?=[\\/]files[\\/])/g)?.at(-1)}${executable}`);
}

/**
 * @template T
 * @param {any} options libuv's
 * @param {boolean} isFork
 * @param {(options: any) => T} start
 * @param {(cause: Error) => void} willFail told why, if the child needs a file that can't be extracted
 */
function startAdapted(options, isFork, start, willFail) {
  /** @type {any[]} Real descriptors in place of those of packed files. */
  const copies = [];
  let adapted;
  try {
    const stdio = options.stdio.map((/** @type {any} */ stream) => {
      const copy = stream.fd > 2 ? require('../fs/real-descriptors.js').realHandle(stream.fd) : undefined;
      if (copy !== undefined) copies.push(copy);
      return copy === undefined ? stream : { ...stream, fd: copy.fd };
    });
    adapted = { ...adapt(options, isFork), stdio };
  } catch (/** @type {any} */ cause) {
    if (cause instanceof TypeError) throw cause;
    willFail(cause);
    // No system runs a folder, and Node then reports the failure as it does for any program.
    adapted = { file: '/' };
  }
  try {
    return start({ __proto__: null, ...options, ...adapted });
  } finally {
    for (const copy of copies) copy.close();
  }
}

/**
 * @param {Error} error
 * @param {Error} cause
 */
const explain = (error, cause) => Object.assign(error, { message: `${error.message}: ${cause.message}`, cause });

/**
 * @param {Function} original `ChildProcess.prototype.spawn`
 * @param {any} childProcess
 * @param {any} asked
 */
function spawn(original, childProcess, asked) {
  const handle = childProcess._handle;
  if (!handle) return original.call(childProcess, asked);
  const { spawn: native } = handle;
  // From Node 26 on, the options come one by one.
  handle.spawn = (/** @type {any} */ first, /** @type {unknown[]} */ ...rest) =>
    startAdapted(
      asked,
      Object.hasOwn(asked, 'execPath'),
      (options) =>
        typeof first === 'string'
          ? native.call(
              handle,
              options.file,
              options.args,
              options.cwd,
              options.envPairs,
              options.stdio,
              ...rest.slice(4),
            )
          : native.call(handle, options),
      (cause) =>
        childProcess.once(require('node:events').errorMonitor, (/** @type {Error} */ error) => explain(error, cause)),
    );
  try {
    return original.call(childProcess, asked);
  } finally {
    delete handle.spawn;
  }
}

/**
 * @param {(options: any) => any} original the binding
 * @param {any} options
 */
function spawnSync(original, options) {
  /** @type {Error | undefined} */
  let failure;
  const result = startAdapted(options, false, original, (cause) => (failure = cause));
  if (failure === undefined) return result;
  // Node makes an error of the binding's number, and stores it in the same place.
  const [cause, { error: number }] = [failure, result];
  const set = (/** @type {Error} */ error) =>
    Object.defineProperty(result, 'error', { value: explain(error, cause), writable: true });
  return Object.defineProperty(result, 'error', { get: () => number, set });
}

/**
 * @param {Function} original
 * @param {any[]} given
 */
function execve(original, given) {
  const [file, args = [], env = process.env] = given;
  const isText = (/** @type {unknown} */ value) => typeof value === 'string' && !value.includes('\0');
  const isValid =
    Array.isArray(args) &&
    typeof env === 'object' &&
    env !== null &&
    !Array.isArray(env) &&
    [file, ...args, ...Object.entries(env).flat()].every(isText);
  // Node has captured the binding, so its checks can't come first. It is left to say what is wrong.
  if (!isValid || !host.internalBinding('worker').isMainThread) return original(...given);
  const child = adapt({ file, args, envPairs: Object.entries(env).map((pair) => pair.join('=')) });
  if (child.cwd !== undefined) require('../disk/bindings.js').chdir(child.cwd);
  return original(child.file, child.args, Object.fromEntries(child.envPairs.map((pair) => pair.split(/=(.*)/s))));
}

module.exports = { spawn, spawnSync, execve };

// The rest of Node that must learn of the backpack. Each patch is loaded when it is first needed.
'use strict';

const { originals, whenLoaded, beforeLoading, recompile, wrap } = require('./internals.js');
const mount = require('./mount.js');

/**
 * Sends calls to a replacement when their first argument may be a packed path.
 * @param {any} owner
 * @param {string} name
 * @param {() => (original: any, file: any, options: any) => any} replacement
 */
function divert(owner, name, replacement) {
  originals[name] = owner[name];
  wrap(owner, name, (original) => (...args) => {
    const concerned = mount.concerns(String(args[0]));
    return concerned ? replacement()(original.bind(owner), args[0], args[1]) : original.apply(owner, args);
  });
}

divert(host.internalBinding('process_methods'), 'chdir', () => (_, folder) => require('./fs/cwd.js').chdir(folder));
divert(process, 'loadEnvFile', () => require('./fs/other-openers.js').loadEnvFile);
divert(require('node:fs'), 'openAsBlob', () => require('./fs/other-openers.js').openAsBlob);
divert(require('node:fs'), 'openAsBlobSync', () => require('./fs/other-openers.js').openAsBlobSync);
wrap(
  process,
  'dlopen',
  (dlopen) =>
    (...args) =>
      require('./native/addons.js').dlopen(dlopen, args),
);
wrap(
  process,
  'execve',
  (execve) =>
    (...args) =>
      require('./children/spawn.js').execve(execve, args),
);

// The real path of an extracted copy is the packed file's. So a package that the app has linked into a
// plugin's folder loads once, and finds its dependencies.
wrap(require('node:fs'), 'realpathSync', (original) => {
  /** @type {(file: unknown, options: unknown) => unknown} */
  const realpathSync = (file, options) => {
    const real = original(file, options);
    const mayBeCopy = typeof real === 'string' && !mount.isInApp(real) && /[0-9a-f]{16}/.test(real);
    const packed = mayBeCopy ? require('./children/copies.js')(real) : undefined;
    return packed !== undefined && mount.entryAt(packed) !== undefined ? packed : real;
  };
  return Object.assign(realpathSync, original);
});

/** Node's ES module loader captures the functions that are patched for it, so they must be in place first. */
function prepareModuleLoader() {
  const id = 'internal/modules/esm/loader';
  const { loaded, exports } = host.builtins.get(id);
  if (!loaded) return beforeLoading(id, () => require('./loader/esm.js'));
  // From Node 24 on it is part of the start-up snapshot, and is loaded anew unless a preload has used it.
  if (host.builtins.get('module').loaded || exports.isCascadedLoaderInitialized?.() !== false)
    return require('./loader/esm.js');
  /** @type {any} */
  let fresh;
  Object.keys(exports).forEach((name) => {
    exports[name] = (/** @type {unknown[]} */ ...args) =>
      Reflect.apply((fresh ??= require('./loader/esm.js') && recompile(id))[name], fresh, args);
  });
}

prepareModuleLoader();
whenLoaded('internal/child_process', (exports) => {
  const shown = (/** @type {unknown} */ options) =>
    host.manifest.hidesConsole ? require('./no-console/children.js')(options) : options;
  wrap(
    exports.ChildProcess.prototype,
    'spawn',
    (spawn) =>
      function (options) {
        return require('./children/spawn.js').spawn(spawn, this, shown(options));
      },
  );
  wrap(
    host.internalBinding('spawn_sync'),
    'spawn',
    (spawn) => (options) => require('./children/spawn.js').spawnSync(spawn, shown(options)),
  );
});
whenLoaded('internal/worker', () => require('./threads/start-worker.js').interceptScript());
whenLoaded('worker_threads', (exports) => require('./threads/start-worker.js').interceptFlags(exports));
whenLoaded('internal/fs/watchers', () => require('./fs/watch.js'));
whenLoaded('internal/fs/cp/cp-sync', (exports) => require('./fs/copy.js').avoidNativeCopy(exports, 'cpSyncFn'));
whenLoaded('internal/fs/cp/cp', (exports) => require('./fs/copy.js').avoidNativeCopy(exports, 'cpFn'));
beforeLoading('internal/http2/core', () => require('./fs/real-descriptors.js').serveHttp2());
if (mount.home !== undefined) whenLoaded('net', () => require('./fs/pipes.js'));
whenLoaded('sqlite', (exports) => require('./fs/other-openers.js').patchSqlite(exports));
whenLoaded('wasi', (exports) => require('./fs/other-openers.js').patchWasi(exports));
whenLoaded('ffi', (exports) => require('./native/addons.js').patchFfi(exports));
// An app that also ships as Node's own single executable would look for assets that aren't here.
whenLoaded('sea', (exports) => {
  exports.isSea = () => false;
});

// The places outside the fs bindings where Node opens a path itself.
'use strict';

const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');
const textOf = require('./path-text.js');

const { UV_EROFS } = host.internalBinding('uv');

/** @param {unknown} file a string, bytes or a file URL; Node will reject anything else */
function pathOf(file) {
  const named =
    internal('url').isURL(file) && /** @type {URL} */ (file).protocol === 'file:'
      ? internal('url').fileURLToPath(file)
      : file;
  return typeof named === 'string' || ArrayBuffer.isView(named) ? textOf(named) : undefined;
}

/** @param {unknown} file */
const locate = (file) => mount.locate(pathOf(file) ?? '');

/** @param {unknown} file */
function onDisk(file) {
  const found = locate(file);
  if (typeof found === 'object' && found.isFolder && mount.home) return require('../home/programs.js').workingFolder(`${file}`);
  if (typeof found === 'object') return require('../native/extract.js').extract(found);
  return typeof found === 'string' ? found : file;
}

/**
 * @param {Function} original
 * @param {any} file
 */
function loadEnvFile(original, file = '.env') {
  if (locate(file) === undefined) return original(file);
  const text = host.internalBinding('fs').readFileUtf8(internal('url').toPathIfFileURL(file), 0);
  for (const [name, value] of Object.entries(require('node:util').parseEnv(text))) process.env[name] ??= value;
  return undefined;
}

/**
 * @param {Function} original
 * @param {any} file
 * @param {{ type?: string }} [options]
 */
function openAsBlobSync(original, file, options) {
  const found = locate(file);
  if (typeof found !== 'object' || found.isFolder) return original(typeof found === 'string' ? found : file, options);
  if (options !== undefined) internal('validators').validateObject(options, 'options');
  const type = options?.type || '';
  internal('validators').validateString(type, 'options.type');
  return new (internal('blob').Blob)([found.bytes()], { type });
}

/** @type {typeof openAsBlobSync} */
const openAsBlob = (original, file, options) => Promise.resolve(openAsBlobSync(original, file, options));

/**
 * @param {any} exports
 * @param {string} name
 * @param {(...args: any[]) => unknown[]} adapt gives the arguments for the constructor
 */
function adaptConstructor(exports, name, adapt) {
  const Class = exports[name];
  exports[name] = new Proxy(Class, {
    construct: (target, args, newTarget) => Reflect.construct(target, adapt(...args), newTarget),
  });
  Object.defineProperty(Class.prototype, 'constructor', { value: exports[name] });
}

/**
 * A packed database opens read-only, so that no write vanishes into the cache.
 * @param {any} sqlite
 */
function patchSqlite(sqlite) {
  const Database = sqlite.DatabaseSync;
  wrap(
    Database.prototype,
    'loadExtension',
    (load) =>
      function (file, ...rest) {
        const found = locate(file);
        return load.call(
          this,
          typeof found === 'object' ? require('../native/extract.js').extractForNativeCode(found) : file,
          ...rest,
        );
      },
  );
  for (const name of Object.keys(sqlite).filter((key) => sqlite[key] === Database)) {
    adaptConstructor(sqlite, name, (...args) => {
      const [named, options] = args;
      // SQLite takes a URI as text too.
      const file = typeof named === 'string' && named.startsWith('file:/') ? internal('url').URL.parse(named) : named;
      const found = file === ':memory:' ? undefined : locate(file);
      const atHome = mount.home && file !== ':memory:' && pathOf(file);
      const place = atHome && (found === undefined || !options?.readOnly) && require('../home/writes.js').prepare(atHome);
      if (place) return found === undefined || file !== named ? args : [place, options ?? {}];
      if (found === undefined || (file !== named && typeof found !== 'object')) return args;
      if (typeof found === 'number' && !options?.readOnly)
        throw require('./errors.js').fsError(UV_EROFS, 'open', `${file}`);
      return [onDisk(file), typeof found === 'string' ? (options ?? {}) : { ...options, readOnly: true }];
    });
  }
}

/** @param {any} wasi */
function patchWasi(wasi) {
  adaptConstructor(wasi, 'WASI', (options) => {
    if (!(options?.preopens instanceof Object)) return [options];
    const preopens = Object.entries(options.preopens).map(([inside, folder]) => [inside, onDisk(folder)]);
    return [{ ...options, preopens: Object.fromEntries(preopens) }];
  });
}

/** A server may keep a Unix socket in one of its own folders. */
function patchPipes() {
  const { prototype } = host.internalBinding('pipe_wrap').Pipe;
  const isFile = (/** @type {unknown} */ name) => typeof name === 'string' && name[0] !== '\0';
  /** @param {string} name */
  function placeOf(name) {
    const found = isFile(name) ? mount.locate(name) : undefined;
    return typeof found === 'string' ? found : name;
  }
  wrap(
    prototype,
    'bind',
    (bind) =>
      function (name) {
        if (isFile(name)) require('../home/writes.js').prepare(name, false);
        return bind.call(this, placeOf(name));
      },
  );
  wrap(
    prototype,
    'connect',
    (connect) =>
      function (request, name) {
        return connect.call(this, request, placeOf(name));
      },
  );
}

module.exports = { patchPipes, loadEnvFile, openAsBlob, openAsBlobSync, patchSqlite, patchWasi };

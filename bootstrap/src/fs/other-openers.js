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

/**
 * @param {unknown} file
 * @param {Reader} reader
 * @param {boolean} [runs]
 */
function onDisk(file, reader, runs) {
  const named = pathOf(file) ?? '';
  if (mount.entryAt(named) !== undefined) return require('../native/outside.js')(named, reader, runs);
  const found = mount.locate(named);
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
 * Where a packed database can't be copied to a home it opens read-only, so that no write vanishes into the cache.
 * @param {unknown} named
 * @param {{ readOnly?: boolean } | undefined} options
 * @returns {[place: unknown, options: object] | undefined} nothing if it opens as it was named
 */
function databaseAt(named, options) {
  // SQLite takes a URI as text too.
  const uri = typeof named === 'string' ? /^file:([^?#]*)(.*)/.exec(named) : null;
  const file = uri ? decodeURIComponent(uri[1].replace(/^\/\/(localhost)?(\/(?=\w:))?/, '')) : pathOf(named);
  if (!file || file === ':memory:' || require('./volumes.js')(file)) return undefined;
  const found = options?.readOnly ? mount.locate(file) : prepareDatabase(file);
  if (typeof found === 'string')
    return [uri ? internal('url').pathToFileURL(found).href + uri[2] : found, options ?? {}];
  if (typeof found === 'object')
    return [require('../native/extract.js').extract(found), { ...options, readOnly: true }];
  if (found !== undefined && !uri && !options?.readOnly) throw require('./errors.js').fsError(UV_EROFS, 'open', file);
  return undefined;
}

/** @param {string} file */
function prepareDatabase(file) {
  try {
    return mount.prepare(file, { follow: true, creates: true });
  } catch (/** @type {any} */ error) {
    if (!/^(EACCES|EPERM|EROFS)$/.test(error.code)) throw error;
    return mount.locate(file);
  }
}

/** @param {any} sqlite */
function patchSqlite(sqlite) {
  const Database = sqlite.DatabaseSync;
  wrap(
    Database.prototype,
    'loadExtension',
    (load) =>
      function (file, ...rest) {
        return load.call(this, onDisk(file, 'addon', true), ...rest);
      },
  );
  wrap(sqlite, 'backup', (backup) => (source, file, ...rest) => {
    const place = mount.prepare(pathOf(file) ?? '', { follow: true, creates: true });
    return backup(source, typeof place === 'string' ? place : file, ...rest);
  });
  for (const name of Object.keys(sqlite).filter((key) => sqlite[key] === Database))
    adaptConstructor(sqlite, name, (...args) => databaseAt(args[0], args[1]) ?? args);
}

/** @param {any} wasi */
function patchWasi(wasi) {
  adaptConstructor(wasi, 'WASI', (options) => {
    if (!(options?.preopens instanceof Object)) return [options];
    const preopens = Object.entries(options.preopens).map(([inside, folder]) => [inside, onDisk(folder, 'program')]);
    return [{ ...options, preopens: Object.fromEntries(preopens) }];
  });
}

module.exports = { loadEnvFile, openAsBlob, openAsBlobSync, patchSqlite, patchWasi };

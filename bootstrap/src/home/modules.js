// Node's searches for a module in a server. They look among the packed files first, so nothing in the
// home replaces packed code, and then among the operator's, but never in a node_modules folder there.
'use strict';

const { dirname, join, sep } = require('node:path');
const mount = require('../mount.js');
const { internal, whenLoaded, wrap } = require('../internals.js');
const disk = require('../fs/disk.js');
const { roleOf } = require('./layout.js');
const { spotOf, within, forLoader } = require('./overlay.js');

const { Module } = internal('modules/cjs/loader');
const reader = internal('modules/package_json_reader');
const { pathToFileURL, fileURLToPath } = internal('url');
const { apply } = Reflect;
const { packedAt } = mount;

/**
 * A packed file can be reached by several paths, and must load once.
 * @param {string} file
 */
function onePath(file) {
  const entry = packedAt(file);
  return entry === undefined ? file : forLoader(entry);
}

/**
 * @param {string} file
 * @returns {string | undefined} the same place under the root, where all the packages are in reach
 */
function underRoot(file) {
  const spot = mount.below(file) === undefined ? spotOf(file) : undefined;
  if (spot === undefined || (spot.isBorrowed && spot.entry === undefined)) return undefined;
  const rest = spot.entry === undefined ? spot.file.slice(roleOf(spot.nearest).file.length) : '';
  return mount.pathOf(spot.nearest, mount.root) + rest;
}

wrap(Module, '_findPath', (find) => (...args) => {
  const search = () => apply(find, Module, args);
  const found = within('packed', search) || within('own', search);
  return found && onePath(found);
});

// `#imports` and a package's own name get past `_findPath`.
wrap(
  Module,
  '_resolveFilename',
  (resolve) =>
    function (...args) {
      const found = apply(resolve, this, args);
      return typeof found === 'string' && found.includes(sep) && found !== args[0] ? onePath(found) : found;
    },
);

wrap(Module, '_nodeModulePaths', (pathsFrom) => (from) => {
  /** @type {string[]} */
  const usual = pathsFrom(from);
  const start = usual.length === 0 ? undefined : underRoot(dirname(usual[0]));
  if (start === undefined) return usual;
  const packed = pathsFrom(start).filter((/** @type {string} */ folder) => mount.below(folder) !== undefined);
  if (spotOf(dirname(usual[0]))?.isBorrowed) return packed.concat(usual);
  // Those in the home keep their names, by which packages find the app's folder.
  return packed.map((/** @type {string} */ folder, /** @type {number} */ i) =>
    i < usual.length && !spotOf(usual[i])?.isBorrowed && underRoot(usual[i]) === folder ? usual[i] : folder,
  );
});

wrap(reader, 'getPackageJSONURL', (find) => (specifier, base) => {
  const from = `${base}`.startsWith('file:') ? fileURLToPath(base) : undefined;
  const start = from && (mount.below(from) === undefined ? underRoot(from) : from);
  if (!start) return find(specifier, base);
  const found = within('packed', () => find(specifier, pathToFileURL(start + (from.endsWith(sep) ? sep : ''))));
  if (packedAt(dirname(found.packageJSONPath)) !== undefined) return found;
  throw new (internal('errors').codes.ERR_MODULE_NOT_FOUND)(specifier, from, null);
});

// Node 22 looks for the nearest package.json through the fs binding.
wrap(reader, 'getNearestParentPackageJSON', (find) => (file) => within(packedAt(file) && 'packed', () => find(file)));

whenLoaded('internal/modules/esm/resolve', (exports) =>
  wrap(exports, 'defaultResolve', (resolve) => (specifier, context) => {
    let found;
    try {
      found = within('packed', () => resolve(specifier, context));
    } catch {
      return within('own', () => resolve(specifier, context));
    }
    if (!found.url.startsWith('file:')) return found;
    const file = fileURLToPath(found.url);
    const one = onePath(file);
    if (one !== file) found.url = pathToFileURL(one).href + (/[?#].*/.exec(found.url)?.[0] ?? '');
    return found;
  }),
);

// A script of the operator's belongs to the app's package, unless it comes with one of its own.
mount.locateScope = (folder) => {
  const found = within('packed', () => mount.locate(folder));
  if (typeof found === 'object' && mount.below(folder) !== undefined) return found;
  const spot = spotOf(folder);
  if (spot === undefined || spot.isBorrowed) return undefined;
  return spot.entry === undefined && disk.existsSync(join(spot.file, 'package.json')) ? undefined : found;
};

// package.json as Node's loaders ask for it.
'use strict';

const { sep, dirname } = require('node:path');
const mount = require('../mount.js');
const { internal } = require('../internals.js');
const { scriptNamed } = require('./scripts.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {[name: unknown, main: unknown, type: string, imports: unknown, exports: unknown, path: string]} Package */

const binding = host.internalBinding('modules');
const { JSONParse, ObjectSetPrototypeOf, SafeMap } = internal('test/binding').primordials;

/** @type {Map<Entry, Package>} */
const packages = new SafeMap();

/**
 * @param {Entry} entry
 * @param {() => string} [during] what needs it, for an error's message
 * @returns {Package}
 */
function parse(entry, during) {
  let parsed = packages.get(entry);
  if (parsed !== undefined) return parsed;
  const file = mount.pathOf(entry);
  const text = entry.text();
  let json;
  try {
    json = JSONParse(text[0] === '\ufeff' ? text.slice(1) : text);
  } catch {
    // Reported below, as Node would.
  }
  if (json === null || typeof json !== 'object' || Array.isArray(json)) {
    const message = `Invalid package config ${file}${during?.() ?? ''}.`;
    throw Object.assign(new Error(message), { code: 'ERR_INVALID_PACKAGE_CONFIG' });
  }
  ObjectSetPrototypeOf(json, null);
  const type = json.type === 'module' || json.type === 'commonjs' ? json.type : 'none';
  parsed = [ifString(json.name), ifString(json.main), type, ifMap(json.imports), ifMap(json.exports), file];
  packages.set(entry, parsed);
  return parsed;
}

/** @param {unknown} value */
const ifString = (value) => (typeof value === 'string' ? value : undefined);
/** @param {unknown} value Node takes a map ready parsed too, unless it mistakes it for JSON text. */
const ifMap = (value) => (value !== null && typeof value === 'object' ? value : ifString(value));

/**
 * The package that a path belongs to. The search stops at a node_modules folder and at the app's root.
 * @param {string} file
 * @returns {Package | null | undefined} null if there is none, undefined if the path isn't packed
 */
function scopeOf(file) {
  if (!mount.concerns(file)) return undefined;
  const parent = file.slice(0, file.lastIndexOf(sep));
  const script = scriptNamed(file);
  let folder = script?.parent ?? mount.locatePacked(parent);
  const isAdded = mount.home !== undefined && script === undefined && mount.entryAt(file) === undefined;
  if (typeof folder !== 'object' || isAdded) {
    const isTheApps =
      mount.home === undefined ? typeof folder === 'number' : mount.home.canonical(parent) !== undefined;
    return isTheApps ? scopeInHome(parent) : undefined;
  }
  for (; folder.name !== 'node_modules'; folder = /** @type {Entry} */ (folder.parent)) {
    const manifest = folder.child('package.json');
    if (manifest !== undefined && !manifest.isFolder)
      return parse(manifest.isLink ? /** @type {Entry} */ (mount.entryAt(mount.pathOf(manifest))) : manifest);
    if (folder === mount.top) break;
  }
  return null;
}

/**
 * For a file that didn't ship, a package.json that didn't counts too.
 * @param {string} folder
 * @returns {Package | null}
 */
function scopeInHome(folder) {
  if (folder.endsWith(`${sep}node_modules`)) return null;
  const above = dirname(mount.canonical(folder));
  const found = binding.readPackageJSON(`${folder}${sep}package.json`);
  return found ?? (above.startsWith(mount.base + sep) ? scopeInHome(mount.shown(above)) : null);
}

/** @param {string} urlOrPath */
const pathOf = (urlOrPath) =>
  urlOrPath.startsWith('file:') && mount.concerns(urlOrPath) ? toPath(urlOrPath) : urlOrPath;

/** @param {string} url */
function toPath(url) {
  return sep === '/' && url.startsWith('file:///') && !/[%?#]/.test(url)
    ? url.slice(7)
    : internal('url').fileURLToPath(url);
}

/** @typedef {(original: Function, first: any, second: any, third: any, fourth: any) => unknown} Answer */

/**
 * @param {(scope: Package | null) => unknown} answer
 * @returns {Answer}
 */
const fromScope = (answer) => (original, file) => {
  const scope = typeof file === 'string' ? scopeOf(pathOf(file)) : undefined;
  return scope === undefined ? original(file) : answer(scope);
};

/** @type {Answer} */
function read(original, file, isImport, base, specifier) {
  const found = mount.entryAt(file) ?? mount.locate(file);
  if (found === undefined) return original(file, isImport, base, specifier);
  const during = () => (isImport && base && specifier ? ` while importing "${specifier}" from ${pathOf(base)}` : '');
  const packed = typeof found === 'object' && !found.isFolder ? parse(found, during) : undefined;
  const parsed = typeof found === 'string' ? original(found, isImport, base, specifier)?.with(5, file) : packed;
  return isImport && parsed?.[4] === undefined ? require('./legacy-main.js')(parsed, file, specifier) : parsed;
}

/** @type {Answer} Like the next, this search must not go on above the app, where the user's own files are. */
function walkUp(find, file) {
  if (scopeOf(file) === null) return undefined;
  return mount.entryAt(file) === undefined ? find(file) : mount.forLoader(() => find(file));
}

/** @type {Answer} */
function locate(find, specifier, base) {
  const { pathToFileURL } = internal('url');
  const place = isDiskURL(base) && require('./disk-files.js').findPackage(specifier, [toPath(`${base}`)]);
  if (place) {
    const packageJSONPath = `${place.folder}${sep}package.json`;
    return { packageJSONUrl: pathToFileURL(packageJSONPath), packageJSONPath, packageSubpath: `.${place.subpath}` };
  }
  const from = pathOf(`${base}`);
  const inner = mount.canonical(from);
  if (!mount.isInApp(from)) return find(specifier, base);
  const found = find(specifier, inner === from ? base : pathToFileURL(inner));
  if (mount.isInApp(found.packageJSONPath)) return found;
  throw new (internal('errors').codes.ERR_MODULE_NOT_FOUND)(specifier, from, null);
}

/** @param {unknown} url */
const isDiskURL = (url) =>
  `${url}`.startsWith('file:') &&
  mount.entryAt(pathOf(`${url}`)) === undefined &&
  require('./disk-files.js').isOnDisk(toPath(`${url}`));

const answers = {
  nearest: fromScope((scope) => scope ?? undefined),
  type: fromScope((scope) => (scope === null || scope[2] === 'none' ? undefined : scope[2])),
  scope: fromScope((scope) => scope ?? mount.absolute('package.json')),
  read,
  walkUp,
  locate,
};

module.exports = { answers, scopeOf, pathOf, isDiskURL };

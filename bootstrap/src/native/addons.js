// Loads native libraries from their extracted copies.
'use strict';

const mount = require('../mount.js');

/**
 * @template T
 * @param {unknown} file
 * @param {(file: any) => T} load
 */
function loadFromDisk(file, load) {
  const named = typeof file === 'string' ? file : '';
  const found = mount.packedAt(named) ?? mount.locate(named);
  if (typeof found !== 'object') {
    // Even an addon from the disk may be handed packed paths.
    if (mount.relocated) require('./extract.js').extractForNativeCode(mount.top, 'addon');
    return load(typeof found === 'string' ? found : file);
  }
  const { extractForNativeCode, requireExecutableFolder } = require('./extract.js');
  const copy = extractForNativeCode(found, 'addon');
  try {
    return load(require('node:path').toNamespacedPath(copy));
  } catch (error) {
    requireExecutableFolder(copy);
    throw error;
  }
}

/**
 * @param {Function} original
 * @param {unknown[]} args
 */
function dlopen(original, args) {
  if (args.length < 2) return original.apply(process, args);
  return loadFromDisk(args[1], (copy) => original.apply(process, args.with(1, copy)));
}

/** @param {any} ffi Node 26's `node:ffi` */
function patchFfi(ffi) {
  require('../internals.js').wrap(
    ffi,
    'dlopen',
    (open) =>
      (file, ...rest) =>
        loadFromDisk(file, (copy) => open(copy, ...rest)),
  );
  ffi.DynamicLibrary = new Proxy(ffi.DynamicLibrary, {
    construct: (Library, [file, ...rest], newTarget) =>
      loadFromDisk(file, (copy) => Reflect.construct(Library, [copy, ...rest], newTarget)),
  });
}

module.exports = { dlopen, patchFfi };

// Loads native libraries from their copies on the disk.
'use strict';

const { toNamespacedPath } = require('node:path');
const mount = require('../mount.js');
const realize = require('./outside.js');

/**
 * @template T
 * @param {unknown} file
 * @param {(file: any) => T} load
 */
function loadFromDisk(file, load) {
  const named = typeof file === 'string' ? file : '';
  if (mount.entryAt(named) !== undefined) return load(toNamespacedPath(realize(named, 'addon', true)));
  // Even an addon from the disk may be handed packed paths.
  if (host.manifest.relocated || host.manifest.server) realize(mount.root, 'addon');
  const found = mount.locate(named);
  return load(typeof found === 'string' ? found : file);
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

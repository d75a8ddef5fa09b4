// Node's private modules: reaching them, changing them, and hiding them from the app again.
'use strict';

const { builtins } = host;
/** @type {Record<string, Function>} Functions that take a path, as they were before the backpack came between. */
const originals = Object.create(null);

/**
 * @param {string} id a path below Node's lib/internal
 * @returns {any}
 */
function internal(id) {
  return builtins.get(`internal/${id}`).compileForInternalLoader();
}

/**
 * Patches a built-in module without paying for it in apps that never load it.
 * @param {string} id
 * @param {(exports: any) => void} patch
 */
function whenLoaded(id, patch) {
  const builtin = builtins.get(id);
  if (builtin === undefined) return;
  if (builtin.loaded) return patch(builtin.exports);
  const compile = builtin.compileForInternalLoader;
  builtin.compileForInternalLoader = () => {
    builtin.compileForInternalLoader = compile;
    const exports = builtin.compileForInternalLoader();
    patch(exports);
    return exports;
  };
}

/**
 * Prepares what a built-in module captures as it loads, unless that is too late.
 * @param {string} id
 * @param {() => void} prepare
 */
function beforeLoading(id, prepare) {
  const builtin = builtins.get(id);
  if (builtin.loaded) return;
  const compile = builtin.compileForInternalLoader;
  builtin.compileForInternalLoader = () => {
    builtin.compileForInternalLoader = compile;
    prepare();
    return builtin.compileForInternalLoader();
  };
}

/**
 * Runs a built-in module a second time, so that it captures what has been patched since.
 * @param {string} id
 * @returns {any}
 */
function recompile(id) {
  return new (builtins.get(id).constructor)(id).compileForInternalLoader();
}

/**
 * Replaces a method, if this Node has it.
 * @param {any} owner
 * @param {string | symbol} name
 * @param {(original: any) => (this: any, ...args: any[]) => any} replace
 */
function wrap(owner, name, replace) {
  const original = owner[name];
  if (original !== undefined) owner[name] = replace(original);
}

/** Undoes `--expose-internals`, which only the bootstrap needs. */
function hide() {
  const BuiltinModule = builtins.get('fs').constructor;
  const isPrivate = (/** @type {unknown} */ id) => typeof id === 'string' && id.startsWith('internal/');
  for (const name of ['canBeRequiredByUsers', 'canBeRequiredWithoutScheme']) {
    wrap(BuiltinModule, name, (allows) => (id) => !isPrivate(id) && allows(id));
  }
  const { Module } = internal('modules/cjs/loader');
  const all = Module.builtinModules;
  const settle = (/** @type {unknown} */ value) =>
    Object.defineProperty(Module, 'builtinModules', { value, writable: true }).builtinModules;
  Object.defineProperty(Module, 'builtinModules', {
    get: () => settle(Object.freeze(all.filter((/** @type {string} */ id) => !isPrivate(id)))),
    set: settle,
  });
}

module.exports = { originals, internal, whenLoaded, beforeLoading, recompile, wrap, hide };

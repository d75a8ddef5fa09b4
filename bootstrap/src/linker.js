// The module system of the bootstrap. The build turns each file into a Definition, and puts those
// that every start needs into one script with this function. The others are in assets, loaded on use.
'use strict';

/** @typedef {(module: { exports: any }, require: (id: string) => any, services: typeof host, process: NodeJS.Process) => void} Definition */

/**
 * @param {Record<string, Definition>} definitions
 * @param {typeof host} services
 * @param {string} last the module to run
 * @param {string} [first] one to run before it
 */
module.exports = function link(definitions, services, last, first) {
  // A module that loads on use may find another object under this name.
  const { process } = globalThis;
  const helpers = /** @type {any} */ (process.getBuiltinModule('internal/modules/helpers'));
  const builtins = helpers.loadBuiltinModule('internal/test/binding').constructor.map;
  /** @type {Record<string, { exports: any }>} */
  const loaded = Object.create(null);

  /** @param {string} id */
  function load(id) {
    if (loaded[id] !== undefined) return loaded[id].exports;
    if (id.startsWith('node:')) return builtins.get(id.slice(5)).compileForInternalLoader();
    if (definitions[id] === undefined) Object.assign(definitions, services.compile(id).function());
    loaded[id] = { exports: {} };
    definitions[id](loaded[id], load, services, process);
    return loaded[id].exports;
  }

  services.builtins = builtins;
  if (first !== undefined) load(first);
  load(last);
};

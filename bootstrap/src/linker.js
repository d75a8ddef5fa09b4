// The module system of the bootstrap. The build turns each file into a Definition, and puts those
// that every start needs into one script with this function. The others are assets, loaded on use.
'use strict';

/** @typedef {(module: { exports: any }, require: (id: string) => any, services: typeof host) => void} Definition */

/**
 * @param {Record<string, Definition>} definitions
 * @param {typeof host} services
 * @param {string} first the module to run
 */
module.exports = function link(definitions, services, first) {
  const helpers = /** @type {any} */ (process.getBuiltinModule('internal/modules/helpers'));
  const builtins = helpers.loadBuiltinModule('internal/test/binding').constructor.map;
  /** @type {Record<string, { exports: any }>} */
  const loaded = Object.create(null);

  /** @param {string} id */
  function load(id) {
    if (id.startsWith('node:')) return builtins.get(id.slice(5)).compileForInternalLoader();
    if (loaded[id] === undefined) {
      loaded[id] = { exports: {} };
      (definitions[id] ?? services.run(id))(loaded[id], load, services);
    }
    return loaded[id].exports;
  }

  services.builtins = builtins;
  load(first);
};

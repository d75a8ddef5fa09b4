// Loads a module of the bootstrap outside an executable. Needs `node --expose-internals`.
'use strict';

const { readFileSync } = require('node:fs');
const path = require('node:path');
const { compileFunction } = require('node:vm');
const { internalBinding } = require('internal/test/binding');

const SOURCES = path.join(__dirname, '../../src');

/**
 * @param {string} id a path below src
 * @param {{ manifest?: object, modules?: Record<string, unknown> }} [world] `modules` stand in for those that need a backpack
 */
module.exports = function load(id, { manifest = {}, modules = {} } = {}) {
  const host = { internalBinding, manifest };
  const loaded = { 'internals.js': { internal: (name) => require(`internal/${name}`) }, ...modules };

  function run(file) {
    if (file in loaded) return loaded[file];
    const module = { exports: {} };
    const filename = path.join(SOURCES, file);
    const need = (name) => (name.startsWith('.') ? run(path.posix.join(file, '..', name)) : require(name));
    compileFunction(readFileSync(filename, 'utf8'), ['module', 'require', 'host'], { filename })(module, need, host);
    return (loaded[file] = module.exports);
  }

  return run(id);
};

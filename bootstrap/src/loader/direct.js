// `require` of a script that is known without a search. It leaves the same traces as Node's loader,
// and stands aside while anything patches, hooks or traces that.
'use strict';

const { internal } = require('../internals.js');
const { answerTo } = require('./answers.js');
const { usualAsker } = require('./resolve.js');
const { pathOfScript } = require('./scripts.js');
const stock = require('./stock.js');

const { Module, kIsMainSymbol, kIsCachedByESMLoader, kModuleExport } = internal('modules/cjs/loader');
const { ArrayPrototypeIndexOf, ArrayPrototypePush, ArrayPrototypeSplice, ObjectGetPrototypeOf, ObjectPrototype, ObjectSetPrototypeOf } =
  internal('test/binding').primordials;
const { resolveHooks, loadHooks } = internal('modules/customization_hooks');
const { isProxy } = host.internalBinding('types');
const channel = require('node:diagnostics_channel').tracingChannel('module.require');
const timesModules = host.internalBinding('trace_events').getCategoryEnabledBuffer('node.module_timer');
const isReported = Boolean(process.env.NODE_DEBUG || process.env.WATCH_REPORT_DEPENDENCIES);

const isLoaderUntouched = () =>
  Module._load === stock.load &&
  Module._resolveFilename === stock.resolve &&
  Module.prototype.load === stock.loadFile &&
  resolveHooks.length + loadHooks.length + timesModules[0] === 0 &&
  !isReported &&
  !channel.hasSubscribers;

/**
 * @param {any} parent
 * @param {unknown} request
 * @returns {string | undefined} nothing if Node is to load it
 */
function find(parent, request) {
  const asker = isLoaderUntouched() && Array.isArray(parent?.children) ? usualAsker(request, parent) : undefined;
  const entry = asker && answerTo(asker, /** @type {string} */ (request), 'required');
  if (entry === undefined || !(entry.name.endsWith('.js') || entry.name.endsWith('.cjs'))) return undefined;
  const filename = pathOfScript(entry);
  const cached = Module._cache[filename];
  return cached === undefined || cached?.loaded ? filename : undefined;
}

/** @type {object | undefined} */
let cycleMark;

/**
 * In a cycle, Node gives the unfinished exports a prototype that warns of missing properties.
 * @param {unknown} exports
 */
function hasCycleMark(exports) {
  if (!exports || isProxy(exports) || !isProxy(ObjectGetPrototypeOf(exports))) return false;
  if (cycleMark === undefined) {
    // Node keeps that object to itself, but shows it on any module that hasn't loaded.
    const cache = Module._cache;
    Module._cache = { sys: new Module('sys') };
    cycleMark = ObjectGetPrototypeOf(stock.load.call(Module, 'sys'));
    Module._cache = cache;
  }
  return ObjectGetPrototypeOf(exports) === cycleMark;
}

/**
 * @param {any} parent
 * @param {string} filename
 */
function load(parent, filename) {
  const cached = Module._cache[filename];
  if (cached !== undefined) {
    if (ArrayPrototypeIndexOf(parent.children, cached) < 0) ArrayPrototypePush(parent.children, cached);
    return cached.exports;
  }
  const module = new Module(filename, parent);
  Module._cache[filename] = module;
  module[kIsMainSymbol] = module[kIsCachedByESMLoader] = false;
  module.filename = filename;
  module.paths = Module._nodeModulePaths(module.path);
  let hasRun = false;
  try {
    Module._extensions['.js'](module, filename);
    hasRun = true;
  } finally {
    if (!hasRun) forget(parent, module, filename);
  }
  module.loaded = true;
  module[kModuleExport] = module.exports;
  if (hasCycleMark(module.exports)) ObjectSetPrototypeOf(module.exports, ObjectPrototype);
  return module.exports;
}

/**
 * @param {any} parent
 * @param {object} module one that has thrown
 * @param {string} filename
 */
function forget(parent, module, filename) {
  delete Module._cache[filename];
  const index = Array.isArray(parent.children) ? ArrayPrototypeIndexOf(parent.children, module) : -1;
  if (index >= 0) ArrayPrototypeSplice(parent.children, index, 1);
}

module.exports = { find, load };

// Speeds Node's ES module loader up with what the build knows. Anything unusual is left to Node.
'use strict';

const fs = require('node:fs');
const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');
const { toLoad, sourceOf } = require('../source.js');
const { answerTo, learn } = require('./answers.js');
const { scriptAt, scriptNamed, pathOfScript } = require('./scripts.js');
const { search, forDisk } = require('./search.js');
const { scopeOf, pathOf, isDiskURL } = require('./packages.js');
const { compileCached, isKnownAsCommonJS } = require('./code-cache.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const { ModuleWrap } = host.internalBinding('module_wrap');
const { host_defined_option_symbol: referrerKey } = host.internalBinding('util').privateSymbols;
const { source_text_module_default_hdo: usualReferrer } = host.internalBinding('symbols');
const { pathToFileURL } = internal('url');
const utils = internal('modules/esm/utils');
const hooks = internal('modules/customization_hooks');
const { readFileSync } = fs;

/**
 * @param {unknown} url
 * @param {typeof scriptAt} [find]
 */
function fileAt(url, find = scriptAt) {
  return typeof url === 'string' && url.startsWith('file:') && mount.concerns(url) ? find(pathOf(url)) : undefined;
}

/** @param {string} file */
const urlOf = (file) => (/^\/[\w@+./-]+$/.test(file) ? `file://${file}` : pathToFileURL(file).href);

/**
 * The format, where it is known without parsing the file.
 * @param {string} file
 */
function formatOf(file) {
  if (file.endsWith('.mjs')) return 'module';
  if (file.endsWith('.cjs')) return 'commonjs';
  if (!file.endsWith('.js')) return undefined;
  const type = scopeOf(file)?.[2] ?? 'none';
  if (type !== 'none') return type;
  const entry = scriptAt(file);
  return entry !== undefined && isKnownAsCommonJS(entry) ? 'commonjs' : undefined;
}

/**
 * @param {any} context
 * @returns {Entry | undefined} the packed script that asks, if nothing changes how Node would search from it
 */
function usualAsker(context) {
  return context?.conditions === utils.getDefaultConditions() ? fileAt(context.parentURL, scriptNamed) : undefined;
}

/**
 * @param {unknown} specifier
 * @returns {Entry | undefined} the script whose own URL this is, such as the app's entry
 */
function scriptByURL(specifier) {
  const entry = typeof specifier === 'string' && /^file:\/\/\/[^%?#]+\.m?js$/.test(specifier) ? fileAt(specifier, scriptNamed) : undefined;
  return entry !== undefined && urlOf(pathOfScript(entry)) === specifier ? entry : undefined;
}

/**
 * A file must load once, by whichever of its paths it was reached.
 * @param {{ url: string }} found
 */
function asShown(found) {
  const file = found.url.startsWith('file:') ? pathOf(found.url) : undefined;
  const shown = file && mount.shown(file);
  if (shown && shown !== file) found.url = pathToFileURL(shown).href + (/[?#].*/.exec(found.url)?.[0] ?? '');
  return found;
}

wrap(internal('modules/esm/resolve'), 'defaultResolve', (resolve) => (specifier, context) => {
  const asker = typeof specifier === 'string' ? usualAsker(context) : undefined;
  const known = scriptByURL(specifier) ?? (asker && answerTo(asker, specifier, 'imported'));
  const format = known && formatOf(pathOfScript(known));
  if (known && format) return { __proto__: null, url: urlOf(pathOfScript(known)), format };
  const find = () => asShown(search(() => resolve(specifier, context)));
  if (isDiskURL(context?.parentURL)) return forDisk(find);
  const found = find();
  // A query or a fragment makes another instance of the same file.
  if (asker && /^file:[^?#]+$/.test(found.url)) learn(asker, specifier, 'imported', pathOf(found.url));
  return found;
});

if (host.manifest.pruned) require('../pruned.js').explainImports();

// Hooks are promised bytes. Without any, the text can go to the compiler as it is.
['defaultLoad', 'defaultLoadSync'].forEach((name) => {
  wrap(internal('modules/esm/load'), name, (load) => (url, context) => {
    const entry = fileAt(url) && toLoad(pathOf(url));
    if (entry === undefined) return load(url, context);
    const isUnobserved = hooks.loadHooks.length === 0 && fs.readFileSync === readFileSync && !host.parentState?.script;
    const isText = isUnobserved && context?.format === 'module' && context.source == null;
    return mount.forLoader(() => load(url, isText ? { ...context, source: withoutBOM(sourceOf(entry)) } : context));
  });
});

/** @param {string} text */
const withoutBOM = (text) => (text[0] === '\ufeff' ? text.slice(1) : text);

/**
 * @param {string} url
 * @param {string} source
 * @param {Buffer} cache
 */
function wrapFromCache(url, source, cache) {
  let module;
  try {
    module = new ModuleWrap(url, undefined, source, 0, 0, cache);
  } catch (/** @type {any} */ error) {
    if (error.code === 'ERR_VM_MODULE_CACHED_DATA_REJECTED') return undefined;
    throw error;
  }
  adopt(module);
  if (module.sourceMapURL) {
    internal('source_map/source_map_cache').maybeCacheSourceMap(
      url,
      source,
      module,
      false,
      module.sourceURL,
      module.sourceMapURL,
    );
  }
  return module;
}

/** @type {Map<object, symbol>} Node forgets a module's callbacks when its referrer is collected. */
const referrers = new Map();

const loader = () => internal('modules/esm/loader').getOrInitializeCascadedLoader();

/**
 * Node takes a module with a cache for one of `node:vm`. This gives it `import()` and `import.meta` as usual.
 * @param {any} module
 */
function adopt(module) {
  utils.registerModule(module, {
    __proto__: null,
    importModuleDynamically: (
      /** @type {string} */ specifier,
      /** @type {unknown} */ _,
      /** @type {object} */ attributes,
      /** @type {number} */ phase,
    ) => loader().import(specifier, module.url, attributes, phase),
    initializeImportMeta: (/** @type {object} */ meta) =>
      loader().importMetaInitialize(meta, { url: module.url, isMain: module.isMain }),
  });
  referrers.set(module, module[referrerKey]);
  // Node 26 fills in import.meta in C++, for modules that carry this mark.
  if (loader().importMetaInitialize === undefined) module[referrerKey] = usualReferrer;
}

wrap(utils, 'compileSourceTextModule', (compile) => (url, source, kind, context) => {
  const entry = kind ? fileAt(url) : undefined;
  // V8 finds a module again only under the referrer that it was compiled with.
  const serialize = () =>
    new ModuleWrap(url, undefined, source, 0, 0, referrers.get(module) ?? usualReferrer).createCachedData();
  /** @type {any} */
  const module =
    entry && compileCached(entry, source, 'module', (text, cache) => wrapFromCache(url, text, cache), serialize);
  if (module === undefined) return compile(url, source, kind, context);
  if (context?.isMain) module.isMain = true;
  return module;
});

// An error about a file that --prune left out says so.
'use strict';

const path = require('node:path');
const mount = require('./mount.js');
const { internal, wrap } = require('./internals.js');

const ADVICE = 'It was left out by --prune: build without that flag, or list the file under "assets".';

/** @type {Set<string> | undefined} */
let pruned;

/** @param {string} file */
function wasPruned(file) {
  pruned ??= new Set(require('./payload.js').pathList('pruned.json').flatMap(withParents));
  // The list holds real paths, so links on the way to the missing part are resolved.
  const missing = [];
  let known = path.resolve(file);
  for (; typeof mount.locate(known) === 'number'; known = path.dirname(known)) missing.unshift(path.basename(known));
  const folder = mount.entryAt(known);
  return (
    folder !== undefined && pruned.has([...mount.pathOf(folder, '').split(path.sep).slice(1), ...missing].join('/'))
  );
}

/** @param {string} shipped */
const withParents = (shipped) => shipped.split('/').map((_, i, parts) => parts.slice(0, i + 1).join('/'));

/**
 * @param {any} owner
 * @param {string} name a function of the loader's that resolves a specifier
 * @param {(error: any, args: any[]) => string[]} soughtFiles
 */
function explainFailures(owner, name, soughtFiles) {
  wrap(
    owner,
    name,
    (resolve) =>
      function (...args) {
        try {
          return resolve.apply(this, args);
        } catch (/** @type {any} */ error) {
          if (`${error?.code}`.endsWith('MODULE_NOT_FOUND') && soughtFiles(error, args).some(wasPruned)) {
            const [cause] = error.message.split('\n');
            for (const key of ['stack', 'message']) error[key] = error[key].replace(cause, () => `${cause}. ${ADVICE}`);
          }
          throw error;
        }
      },
  );
}

function explainRequires() {
  const { Module } = internal('modules/cjs/loader');
  explainFailures(Module, '_resolveFilename', (error, [request, parent]) => {
    const folders = request.startsWith('.') ? [parent?.path ?? '.'] : (parent?.paths ?? []);
    // Where `exports` led to the file, the message names it.
    const named = /'(.*)'/.exec(error.message)?.[1] ?? request;
    return folders.flatMap((/** @type {string} */ folder) =>
      ['', ...Object.keys(Module._extensions)].map((extension) => path.resolve(folder, named + extension)),
    );
  });
}

function explainImports() {
  explainFailures(internal('modules/esm/resolve'), 'defaultResolve', ({ url }) =>
    url ? [internal('url').fileURLToPath(url)] : [],
  );
}

module.exports = { ADVICE, wasPruned, explainRequires, explainImports };

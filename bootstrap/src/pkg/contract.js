// What an app that was built by pkg's command line can rely on at run time.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');

const { manifest } = host;
const defaultEntrypoint = mount.absolute(manifest.entry);

/** @type {{ inside: string | RegExp, outside: string }[]} */
const mounts = [];

/** @param {string} file */
function redirect(file) {
  for (const { inside, outside } of mounts) {
    if (typeof inside !== 'string') {
      if (file.search(inside) >= 0) return file.replace(inside, outside);
    } else if (file === inside || file.startsWith(inside + path.sep)) {
      return outside + file.slice(inside.length);
    }
  }
  return undefined;
}

const pkg = {
  entrypoint: defaultEntrypoint,
  defaultEntrypoint,
  path: { resolve: (/** @type {string[]} */ ...parts) => path.resolve(path.dirname(pkg.entrypoint), ...parts) },
  /**
   * @param {string | RegExp} inside
   * @param {string} outside
   */
  mount(inside, outside) {
    mounts.push(
      typeof inside === 'string'
        ? { inside: path.resolve(inside), outside: path.resolve(outside) }
        : { inside, outside },
    );
    mount.redirect = redirect;
  },
};
Object.assign(process, { pkg });
Object.defineProperty(process.versions, 'pkg', { value: manifest.pkg, enumerable: true, configurable: true });

// An addon that wasn't packed may be deployed beside the executable.
const { Module } = internal('modules/cjs/loader');
wrap(
  Module,
  '_resolveFilename',
  (resolve) =>
    function (request, parent, isMain, options) {
      const isAddon = typeof request === 'string' && request.endsWith('.node');
      const deployed = isAddon ? deployedAddon(request, parent) : undefined;
      return deployed ?? resolve.call(this, request, parent, isMain, options);
    },
);

/**
 * @param {string} request
 * @param {any} parent
 */
function deployedAddon(request, parent) {
  const searched = request.startsWith('.') ? [parent?.path ?? '.'] : (parent?.paths ?? []);
  const places = searched.map((/** @type {string} */ folder) => path.resolve(folder, request));
  if (places.some((/** @type {string} */ place) => typeof mount.locate(place) !== 'number')) return undefined;
  return places.map(besideExecutable).find(Boolean);
}

/** @param {string} file where the addon would be, had it been packed */
function besideExecutable(file) {
  const relative = path.relative(path.dirname(defaultEntrypoint), file);
  // pkg looks in the folders above too, where another user's file could lie.
  return [path.basename(file), relative, relative.replace(/^node_modules./, ''), path.join('node_modules', relative)]
    .map((tail) => path.join(path.dirname(process.execPath), tail.replace(/^(\.\.[\\/])+/, '')))
    .find((candidate) => require('../disk/bindings.js').existsSync(candidate));
}

const askedForNode = [process.execPath, 'PKG_INVOKE_NODEJS'].includes(`${process.env.PKG_EXECPATH}`);
if (askedForNode) delete process.env.PKG_EXECPATH;

module.exports = { pkg, askedForNode };

// `import 'name'` of a package that has no `exports` makes Node look for its main file in C++, by a
// function that can't be replaced. So such a package is given an `exports` that names that file.
'use strict';

const path = require('node:path');

const INDEXES = ['index.js', 'index.json', 'index.node'];
const AFTER_MAIN = ['', '.js', '.json', '.node'].concat(INDEXES.map((index) => `/${index}`));

/**
 * @param {import('./packages.js').Package | undefined} parsed
 * @param {string} file where the package's package.json is, or would be
 * @param {string | undefined} specifier
 */
module.exports = function withMainExported(parsed, file, specifier) {
  if (specifier === undefined || !/^(@[^/]+\/)?[^/]+$/.test(specifier)) return parsed;
  const { 0: name, 1: main, 2: type = 'none', 3: imports } = parsed ?? [];
  const folder = path.dirname(file);
  const found = (main ? AFTER_MAIN.map((suffix) => main + suffix) : [])
    .concat(INDEXES)
    .map((candidate) => path.resolve(folder, candidate))
    .find((candidate) => host.internalBinding('fs').internalModuleStat(candidate) === 0);
  if (found === undefined) return parsed;
  const target = path.relative(folder, found).split(path.sep).map(encodeURIComponent).join('/');
  return [name, main, type, imports, `./${target}`, file];
};

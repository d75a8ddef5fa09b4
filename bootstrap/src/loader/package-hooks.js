// Node reads package.json in C++, past the fs bindings. Many starts need none, so the answers load on use.
'use strict';

const { originals, internal, wrap } = require('../internals.js');

const binding = host.internalBinding('modules');
const reader = internal('modules/package_json_reader');

/**
 * @param {any} owner
 * @param {string} name
 * @param {keyof typeof import('./packages.js').answers} answer
 */
function hook(owner, name, answer) {
  wrap(owner, name, (original) => (...args) => require('./packages.js').answers[answer](original, args[0], args[1], args[2], args[3]));
}

originals.getPackageJSONURL = reader.getPackageJSONURL;
hook(binding, 'getNearestParentPackageJSON', 'nearest');
hook(binding, 'getNearestParentPackageJSONType', 'type');
hook(binding, 'getPackageType', 'type');
hook(binding, 'getPackageScopeConfig', 'scope');
hook(binding, 'readPackageJSON', 'read');
hook(reader, 'getPackageJSONURL', 'locate');
if (binding.getNearestParentPackageJSON === undefined) hook(reader, 'getNearestParentPackageJSON', 'walkUp');

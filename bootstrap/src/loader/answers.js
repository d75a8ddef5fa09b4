// What a packed script's specifiers mean, where that is known without Node's search: from the build's
// table, from a plain path, or because Node has answered the same question for a neighbour.
'use strict';

const mount = require('../mount.js');
const { getOptionValue } = require('../internals.js').internal('options');
const { compiledOf } = require('./compiled.js');
const { scriptNamed, pathOfScript } = require('./scripts.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {'required' | 'imported'} Kind */

const resolvesAsBuilt =
  getOptionValue('--conditions').length === 0 &&
  !getOptionValue('--preserve-symlinks') &&
  !getOptionValue('--no-addons') &&
  process.features.require_module;
const PLAIN_PATH = /^(\.\/|(\.\.\/)+)(\w[\w.-]*\/)*\w[\w.-]*$/;

/** @type {Map<string, Entry>} */
const learned = new Map();

/**
 * @param {Entry} parent
 * @param {string} specifier
 * @param {Kind} kind
 */
function neighbourOf(parent, specifier, kind) {
  if (!PLAIN_PATH.test(specifier)) return undefined;
  const names = specifier.split('/');
  const last = /** @type {string} */ (names.pop());
  let folder = parent.parent;
  for (let i = 0; i < names.length && folder?.isFolder; i++) {
    if (names[i] === '..') folder = folder === mount.top ? undefined : folder.parent;
    else if (names[i] !== '.') folder = folder.child(names[i]);
  }
  if (!folder?.isFolder) return undefined;
  const exact = mount.childOf(folder, last);
  if (exact !== undefined && !exact.isFolder) return exact.name === last ? exact : undefined;
  return kind === 'required' ? folder.child(`${last}.js`) : undefined;
}

/**
 * The search for a package goes the same way from all scripts that come to one node_modules first.
 * @param {Entry} parent
 * @param {string} specifier
 * @param {Kind} kind
 * @returns {string | undefined} nothing unless the specifier names a packed package, and not the script's own
 */
function questionOf(parent, specifier, kind) {
  const name = specifier.split('/', specifier[0] === '@' ? 2 : 1);
  let first;
  for (let folder = parent.parent; folder !== undefined && folder !== mount.top.parent; folder = folder.parent) {
    const packages = folder.child('node_modules');
    first ??= packages;
    if (!packages?.isFolder || packages.child(name[0]) === undefined) continue;
    const isOwnName = require('./packages.js').scopeOf(pathOfScript(parent))?.[0] === name.join('/');
    return isOwnName ? undefined : `${kind} ${first?.id} ${specifier}`;
  }
  return undefined;
}

/**
 * @param {Entry} parent
 * @param {string} specifier
 * @param {Kind} kind
 * @returns {Entry | undefined}
 */
function answerTo(parent, specifier, kind) {
  if (!resolvesAsBuilt || mount.redirect !== undefined) return undefined;
  const table = compiledOf(parent)?.[kind];
  let found;
  if (table !== undefined && Object.hasOwn(table, specifier)) found = mount.shipped(table[specifier]);
  else if (specifier[0] === '.') found = neighbourOf(parent, specifier, kind);
  else if (learned.size > 0) found = learned.get(`${questionOf(parent, specifier, kind)}`);
  if (found === undefined || found.isFolder || found.isLink) return undefined;
  // The app may have deleted its data, or put something else in its place.
  const file = pathOfScript(found);
  return !mount.isData(file) || mount.locate(file) === found ? found : undefined;
}

/**
 * @param {Entry} parent
 * @param {string} specifier
 * @param {Kind} kind
 * @param {string} file what Node has answered
 */
function learn(parent, specifier, kind, file) {
  const question = questionOf(parent, specifier, kind);
  const found = question && scriptNamed(file);
  if (question && found) learned.set(question, found);
}

module.exports = { answerTo, learn };

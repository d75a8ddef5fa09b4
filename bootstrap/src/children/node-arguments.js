// Reads a Node command line, by Node's own table of options.
'use strict';

const { internal } = require('../internals.js');

/**
 * @typedef {object} Option
 * @property {string} name its long name, without `no-`
 * @property {string | boolean} value
 * @property {string[]} words as it was written
 * @property {'env' | 'late' | 'v8'} via how a child comes to obey it: through NODE_OPTIONS, or by the bootstrap's doing
 * @property {boolean} isListed whether Node's table has it
 * @property {boolean} lacksValue
 * @property {boolean} choosesMain whether Node then does something else than run its script
 */

const { types, envSettings } = host.internalBinding('options');
const { options: table, aliases } = internal('options').getCLIOptionsInfo();
const WITHOUT_VALUE = [types.kNoOp, types.kV8Option, types.kBoolean];
const MAINS = ['--eval', '--check', '--test', '--run', '--help', '--version', '--v8-options', '--interactive'];
/** Node would obey these too soon: a preload before the mount, and an input type for a worker's bootstrap. */
const HELD_BACK = ['--require', '--input-type'];

/**
 * @param {string[]} words an option, and its value if that is a word of its own
 * @param {string} name
 * @param {string | boolean} value
 * @returns {Option}
 */
function option(words, name, value) {
  const known = table.get(name);
  const isListed = known !== undefined || aliases.has(name);
  const lacksValue = takesValue(name) && (typeof value !== 'string' || (value === '' && words[0] === `${name}=`));
  const isAllowed = known === undefined ? isListed : known.envVarSettings === envSettings.kAllowedInEnvvar;
  const other = known === undefined || known.type === types.kV8Option ? 'v8' : 'late';
  const via = isAllowed && !lacksValue && !HELD_BACK.includes(name) ? 'env' : other;
  return { name, value, words, via, isListed, lacksValue, choosesMain: MAINS.includes(name) };
}

/** @param {string} name */
const takesValue = (name) => table.has(name) && !WITHOUT_VALUE.includes(table.get(name).type);

/** @param {string} written */
function longName(written) {
  const name = written.replaceAll('_', '-');
  const alias = aliases.get(name);
  return alias?.length === 1 ? alias[0] : name;
}

/**
 * @param {string} word
 * @param {string | undefined} next
 * @returns {Option[]}
 */
function readOption(word, next) {
  const { 1: written, 2: inline } = /** @type {RegExpExecArray} */ (/^([^=]*)(?:=(.*))?$/s.exec(word));
  const negated = written.startsWith('--no-') && !table.has(written);
  const name = longName(negated ? `--${written.slice(5)}` : written);
  const following = next === undefined || next.startsWith('-') ? [] : [next];
  // A value that starts with a dash is written with a backslash before it.
  const value = following[0]?.replace(/^\\-/, '-') ?? true;
  if (name === '-pe' || (name === '--print' && following.length > 0))
    return [option([word], '--print', true), option(following, '--eval', value)];
  if (takesValue(name) && inline === undefined) return [option([word].concat(following), name, value)];
  return [option([word], name, inline ?? !negated)];
}

/** @param {string[]} args what follows the program's name */
function parse(args) {
  /** @type {Option[]} */
  const options = [];
  let at = 0;
  while (at < args.length && /^-./s.test(args[at]) && args[at] !== '--') {
    readOption(args[at], args[at + 1]).forEach((read) => {
      options.push(read);
      at += read.words.length;
    });
  }
  const operands = args.slice(args[at] === '--' ? at + 1 : at);
  return { options, operands, script: operands.at(0) };
}

/** @param {Option[]} options */
const wordsOf = (options) => options.flatMap(({ words }) => words);

/** @param {Option} option */
const isHeldBack = ({ name, lacksValue }) => HELD_BACK.includes(name) && !lacksValue;

/**
 * @param {Option[]} options
 * @returns {ParentState} those that the bootstrap is to obey in Node's stead
 */
function heldBack(options) {
  const valuesOf = (/** @type {string} */ wanted) =>
    options.filter(({ name }) => name === wanted).map(({ value }) => `${value}`);
  return { preloads: valuesOf('--require'), inputType: valuesOf('--input-type').at(-1) };
}

/** @param {string | null | undefined} text the value of NODE_OPTIONS */
function parseNodeOptions(text) {
  const words = text?.match(/(?:"(?:\\.|[^"\\])*"|[^ "])+/gs) ?? [];
  const unquote = (/** @type {string} */ word) =>
    word.replace(/"((?:\\.|[^"\\])*)"/gs, (_, quoted) => quoted.replace(/\\(.)/gs, '$1'));
  return parse(words.map(unquote)).options;
}

/**
 * A single executable takes Node's flags from NODE_OPTIONS alone, so those of a command line go there.
 * @param {Option[]} inherited what the variable holds
 * @param {Option[]} own
 * @returns {string | undefined} its new value, if it must change
 */
function moveToNodeOptions(inherited, own) {
  const moved = own.filter(({ via }) => via === 'env');
  if (moved.length === 0 && !inherited.some(isHeldBack)) return undefined;
  const words = wordsOf(inherited.filter((read) => !isHeldBack(read)).concat(moved));
  return words.map((word) => `"${word.replace(/["\\]/g, '\\$&')}"`).join(' ');
}

/** @param {string | null | undefined} text */
function setNodeOptions(text) {
  if (typeof text === 'string') process.env.NODE_OPTIONS = text;
  else delete process.env.NODE_OPTIONS;
}

/**
 * @param {Option[]} options
 * @param {(file: string) => string} [resolve]
 * @returns {Record<string, string | undefined>} the variables of the files that `--env-file` names
 * @throws if one is missing
 */
function readEnvFiles(options, resolve = (file) => file) {
  const binding = host.internalBinding('fs');
  const texts = options.flatMap(({ name, value }) => {
    if (name !== '--env-file' && name !== '--env-file-if-exists') return [];
    const file = resolve(`${value}`);
    return name === '--env-file' || binding.existsSync(file) ? [binding.readFileUtf8(file, 0)] : [];
  });
  return Object.assign({ __proto__: null }, ...texts.map((text) => require('node:util').parseEnv(text)));
}

module.exports = {
  parse,
  wordsOf,
  isHeldBack,
  heldBack,
  parseNodeOptions,
  moveToNodeOptions,
  setNodeOptions,
  readEnvFiles,
};

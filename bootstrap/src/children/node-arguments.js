// Reads a Node command line, by Node's own table of options.
'use strict';

const { internal } = require('../internals.js');

/**
 * @typedef {object} Option
 * @property {string} name its long name, without `no-`
 * @property {string | boolean} value
 * @property {string[]} words as it was written
 * @property {'env' | 'script' | 'v8'} via how a child comes to obey it: through NODE_OPTIONS, or by the bootstrap's doing
 */

const { types, envSettings } = host.internalBinding('options');
const { options: table, aliases } = internal('options').getCLIOptionsInfo();
const WITHOUT_VALUE = new Set([types.kNoOp, types.kV8Option, types.kBoolean]);
/** Node has no list of V8's flags, but their names fall into these families. */
const V8_FLAG =
  /^--(no-?)?(harmony|js-|expose-|max-|min-|stack-|trace-|allow-natives|use-strict|gc-|opt|lazy|turbo|maglev|sparkplug|wasm-|experimental-|regexp-|predictable|random-seed|single-thread|semi-space|async-stack|lite-mode|log-|prof)/;
const PRINTS_AND_EXITS = ['--eval', '--version', '--v8-options', '--test', '--input-type', '--interactive'];
const SCRIPT_NAME = /\.[cm]?[jt]s$/;

/** @param {string} written */
function longName(written) {
  const name = written.replaceAll('_', '-');
  const alias = aliases.get(name);
  return alias?.length === 1 ? alias[0] : name;
}

/**
 * @param {string[]} args
 * @param {number} at
 * @returns {Option[]}
 */
function readOption(args, at) {
  const [word, next] = args.slice(at);
  const [, written, inline] = /** @type {RegExpExecArray} */ (/^([^=]*)(?:=(.*))?$/s.exec(word));
  const negated = written.startsWith('--no-') && !table.has(written);
  const name = longName(negated ? `--${written.slice(5)}` : written);
  if (name === '-pe' || (name === '--print' && next !== undefined && !next.startsWith('-'))) {
    return [
      { name: '--print', value: true, words: [word], via: 'script' },
      { name: '--eval', value: next ?? '', words: [next ?? ''], via: 'script' },
    ];
  }
  const known = table.get(name);
  const takesNext = known !== undefined && !WITHOUT_VALUE.has(known.type) && inline === undefined && next !== undefined;
  const value = takesNext ? next : (inline ?? !negated);
  return [{ name, value, words: takesNext ? [word, next] : [word], via: routeOf(name, known) }];
}

/**
 * @param {string} name
 * @param {{ type: number, envVarSettings: number } | undefined} known
 * @returns {Option['via']}
 */
function routeOf(name, known) {
  if (known === undefined) return aliases.has(name) ? 'env' : 'v8';
  if (known.envVarSettings === envSettings.kAllowedInEnvvar) return name === '--require' ? 'script' : 'env';
  return known.type === types.kV8Option ? 'v8' : 'script';
}

/** @param {string[]} args what follows the program's name */
function parse(args) {
  /** @type {Option[]} */
  const options = [];
  let at = 0;
  while (at < args.length && /^-./s.test(args[at]) && args[at] !== '--') {
    for (const option of readOption(args, at)) {
      options.push(option);
      at += option.words.length;
    }
  }
  const preloads = options.filter(({ name }) => name === '--require').map(({ value }) => `${value}`);
  return { options, preloads, operands: args.slice(args[at] === '--' ? at + 1 : at) };
}

/**
 * Whether Node would have something to run. If not, the arguments must be meant for the app.
 * @param {string[]} args
 * @param {string} cwd
 */
function meansNode(args, cwd) {
  const {
    options,
    operands: [script],
  } = parse(args);
  // An app that starts its own entry again may do so with any of V8's flags.
  if (script === require('../loader/compiled.js').absolute(host.manifest.entry)) return true;
  if (options.some(({ name, via }) => via === 'v8' && !table.has(name) && !V8_FLAG.test(name))) return false;
  if (script === '-' || options.some(({ name }) => PRINTS_AND_EXITS.includes(name))) return true;
  if (!script) return false;
  const { Module } = internal('modules/cjs/loader');
  return SCRIPT_NAME.test(script) || Module._findPath(require('node:path').resolve(cwd, script), null, true) !== false;
}

/**
 * The test for words that follow this executable among another program's arguments, where it may be a mere file.
 * @param {string[]} args
 */
function surelyMeansNode(args) {
  const { options, operands } = parse(args);
  return options.some(({ name }) => name === '--eval' || name === '--version') || SCRIPT_NAME.test(operands[0] ?? '');
}

/** @param {string} text the value of NODE_OPTIONS */
function splitNodeOptions(text) {
  const words = text.match(/(?:"(?:\\.|[^"\\])*"|[^ "])+/gs) ?? [];
  return words.map((word) => word.replace(/"((?:\\.|[^"\\])*)"/gs, (_, quoted) => quoted.replace(/\\(.)/gs, '$1')));
}

/**
 * @param {Option[]} options
 * @param {string} cwd
 * @returns {Record<string, string | undefined>} the variables of the files that `--env-file` names
 * @throws if one is missing
 */
function readEnvFiles(options, cwd) {
  const binding = host.internalBinding('fs');
  const texts = options.flatMap(({ name, value }) => {
    if (name !== '--env-file' && name !== '--env-file-if-exists') return [];
    const file = require('node:path').resolve(cwd, `${value}`);
    return name === '--env-file' || binding.existsSync(file) ? [binding.readFileUtf8(file, 0)] : [];
  });
  return Object.assign({}, ...texts.map((text) => require('node:util').parseEnv(text)));
}

/** @param {string[]} words */
const joinNodeOptions = (words) => words.map((word) => `"${word.replace(/["\\]/g, '\\$&')}"`).join(' ');

/** @param {string | null | undefined} text */
function setNodeOptions(text) {
  if (typeof text === 'string') process.env.NODE_OPTIONS = text;
  else delete process.env.NODE_OPTIONS;
}

module.exports = { parse, meansNode, surelyMeansNode, readEnvFiles, splitNodeOptions, joinNodeOptions, setNodeOptions };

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
  if (options.some(({ name, via }) => via === 'v8' && !table.has(name) && !V8_FLAG.test(name))) return false;
  if (script === '-' || options.some(({ name }) => PRINTS_AND_EXITS.includes(name))) return true;
  if (!script) return false;
  const { Module } = internal('modules/cjs/loader');
  return (
    /\.[cm]?[jt]s$/.test(script) || Module._findPath(require('node:path').resolve(cwd, script), null, true) !== false
  );
}

/** @param {string} text the value of NODE_OPTIONS */
function splitNodeOptions(text) {
  const words = text.match(/(?:"(?:\\.|[^"\\])*"|[^ "])+/gs) ?? [];
  return words.map((word) => word.replace(/"((?:\\.|[^"\\])*)"/gs, (_, quoted) => quoted.replace(/\\(.)/gs, '$1')));
}

/** @param {string[]} words */
const joinNodeOptions = (words) => words.map((word) => `"${word.replace(/["\\]/g, '\\$&')}"`).join(' ');

module.exports = { parse, meansNode, splitNodeOptions, joinNodeOptions };

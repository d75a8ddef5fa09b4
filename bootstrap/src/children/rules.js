// Whether a command line of this executable is meant for Node or for the app.
'use strict';

const { parse } = require('./node-arguments.js');

/** @typedef {(file: string) => boolean} FileTest */

const NEEDS_NO_SCRIPT = ['--eval', '--interactive', '--input-type', '--test', '--version', '--v8-options'];
const SCRIPT_NAME = /\.[cm]?[jt]s$/;

/** @param {import('./node-arguments.js').Option[]} options */
const areNodes = (options) => options.every((option) => option.via !== 'v8' || require('./v8-flags.js').has(option));

/**
 * The rule for a command line of the app's own: Node would take its options, and have something to run.
 * @param {string[]} args
 * @param {FileTest} [exists] without it, a script is known by its name alone
 */
function meansNode(args, exists = () => false) {
  const { options, script } = parse(args);
  const hasScript = !!script && (script === '-' || SCRIPT_NAME.test(script) || exists(script));
  return (hasScript || options.some(({ name }) => NEEDS_NO_SCRIPT.includes(name))) && areNodes(options);
}

/**
 * The rule for anyone else's: Node would run a packed script, which only a line that the app wrote down names.
 * @param {string[]} args
 * @param {FileTest} isPacked
 */
function runsPackedScript(args, isPacked) {
  const { options, script } = parse(args);
  return !!script && isPacked(script) && !options.some(({ choosesMain }) => choosesMain) && areNodes(options);
}

module.exports = { meansNode, runsPackedScript };

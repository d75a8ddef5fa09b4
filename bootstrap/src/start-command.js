// Starts the app as npm would: the steps of its script in order, each with its own folder, variables and flags.
'use strict';

const { internal } = require('./internals.js');
const mount = require('./mount.js');
const variablesOf = require('./children/variables.js');

const NODE_BAD_ARGUMENT = 9;

/** @param {NonNullable<Step['envFiles']>} files */
function loadEnvFiles(files) {
  // A later file beats an earlier one, and loading never replaces a variable.
  for (const [file, required] of files.toReversed()) {
    try {
      process.loadEnvFile(file);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ENOENT') throw error;
      const message = required ? `${process.argv0}: ${file}: not found` : `${file} not found. Continuing without it.`;
      process.stderr.write(`${message}\n`);
      if (required) process.exit(NODE_BAD_ARGUMENT);
    }
  }
}

/**
 * The last step keeps this process, so that whoever started it can signal it.
 * @param {Step} step
 * @param {() => void} runEntry
 */
function become(step, runEntry) {
  if (step.folder !== undefined) process.chdir(mount.absolute(step.folder));
  Object.assign(process.env, variablesOf(step));
  const { NODE_OPTIONS } = process.env;
  loadEnvFiles(step.envFiles ?? []);
  // Node reads its flags only as it starts.
  if (step.flags !== undefined || (process.env.NODE_OPTIONS || NODE_OPTIONS) !== NODE_OPTIONS)
    return require('./children/self.js').restartAsNode(require('./children/steps.js').argumentsOf(step));
  if (step.env?.NODE_PATH !== undefined) internal('modules/cjs/loader').Module._initPaths();
  process.argv.splice(2, Infinity, ...(step.args ?? []));
  return runEntry();
}

/** @param {() => void} runEntry */
module.exports = function start(runEntry) {
  const { before = [], after = [], args = [] } = host.manifest;
  const own = { ...host.manifest, args: args.concat(process.argv.slice(2)) };
  if (after.length > 0) require('./children/steps.js').run([...before, own, ...after], () => {});
  else if (before.length > 0) require('./children/steps.js').run(before, () => become(own, runEntry));
  else become(own, runEntry);
};

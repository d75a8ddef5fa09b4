// Gives the app the variables and arguments of its start command.
'use strict';

const { env = {}, envFiles = [], args = [] } = host.manifest;
const NODE_BAD_ARGUMENT = 9;

for (const [name, value] of Object.entries(env)) process.env[name] ??= value;

// A later file beats an earlier one, and loading never replaces a variable.
for (const [file, required] of envFiles.toReversed()) {
  try {
    process.loadEnvFile(file);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ENOENT') throw error;
    process.stderr.write(required ? `${process.argv0}: ${file}: not found\n` : `${file} not found. Continuing without it.\n`);
    if (required) process.exit(NODE_BAD_ARGUMENT);
  }
}

if (env.NODE_PATH !== undefined) require('./internals.js').internal('modules/cjs/loader').Module._initPaths();
process.argv.splice(2, 0, ...args);

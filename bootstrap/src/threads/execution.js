// Node's functions that run a string of code. They ask for `--input-type`, which the bootstrap holds back from Node.
'use strict';

const { internal, recompile } = require('../internals.js');

/**
 * @param {string | undefined} inputType
 * @returns {any} Node's module, as it would be under that flag
 */
module.exports = function executionUnder(inputType) {
  if (inputType === undefined) return internal('process/execution');
  const options = internal('options');
  const { getOptionValue } = options;
  options.getOptionValue = (/** @type {string} */ name) => (name === '--input-type' ? inputType : getOptionValue(name));
  try {
    return recompile('internal/process/execution');
  } finally {
    options.getOptionValue = getOptionValue;
  }
};

'use strict';

/**
 * @template T
 * @param {() => T} action
 * @returns {T | undefined} undefined if it throws
 */
module.exports = function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
};

// A search for a module looks among the packed files first, and then at what the app or its operator has added.
'use strict';

const mount = require('../mount.js');

/**
 * @template T
 * @param {() => T} find fails by throwing, or with false
 */
module.exports = function search(find) {
  if (mount.home === undefined) return find();
  try {
    const found = mount.forLoader(find);
    if (found || !mount.home.exists()) return found;
  } catch (error) {
    if (!mount.home.exists()) throw error; // node-do-not-add-exception-line
  }
  return find();
};

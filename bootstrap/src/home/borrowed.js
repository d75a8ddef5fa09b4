// In a workspace, `../../packages/ui` must lead from the home where it leads from the checkout.
'use strict';

const { dirname, sep } = require('node:path');
const mount = require('../mount.js');

/**
 * @param {string} file an absolute path outside the home
 * @param {string} home
 * @param {string} checkout
 * @returns {string | undefined} the canonical path, if the first name after a folder above the home is packed
 */
module.exports = function borrowed(file, home, checkout) {
  for (let inner = checkout, outer = home; inner !== mount.root;) {
    inner = dirname(inner);
    outer = dirname(outer);
    const start = outer.endsWith(sep) ? outer : outer + sep;
    const rest = file.startsWith(start) ? file.slice(start.length) : '';
    if (rest !== '' && !/^\.\.?(\/|$)/.test(rest) && mount.entryAt(inner + sep + rest.split(sep, 1)[0]))
      return inner + sep + rest;
  }
  return undefined;
};

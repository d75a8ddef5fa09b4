'use strict';

const { internal } = require('../internals.js');
const { absolute } = require('../mount.js');

/**
 * @param {string} flag
 * @param {string} shipped
 * @returns {string} how that flag of Node's names the module, from any folder
 */
module.exports = (flag, shipped) =>
  flag === '--require' ? absolute(shipped) : internal('url').pathToFileURL(absolute(shipped)).href;

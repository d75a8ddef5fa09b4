'use strict';

const { join } = require('node:path');
const attempt = require('../attempt.js');
const { readText } = require('../disk/files.js');

/**
 * @param {string} folder
 * @returns {{ app?: string, build?: string, format?: number, checkout?: string, member?: string } | undefined} who was last at home there
 */
module.exports = function tenantOf(folder) {
  const text = readText(join(folder, '.jpkg', 'home.json'));
  return text === undefined ? undefined : { ...attempt(() => JSON.parse(text)) };
};

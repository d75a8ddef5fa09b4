'use strict';

/**
 * A binding's path, which is a string or bytes, as a string.
 * @param {any} file
 * @returns {string}
 */
module.exports = (file) => (typeof file === 'string' ? file : Buffer.from(file).toString());

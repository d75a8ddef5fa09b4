'use strict';

/**
 * Unlike `new Set(items)`, this works in an app that has deleted the array iterator.
 * @template T
 * @param {T[]} items
 * @returns {Set<T>}
 */
module.exports = (items) => items.reduce((set, item) => set.add(item), new Set());

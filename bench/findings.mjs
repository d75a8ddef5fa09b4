// What the sections of the benchmark hand to the report.
import fs from 'node:fs';

/** A number, or why there is none. @typedef {number | string} Cell */

/**
 * Less is better in every table. Each cell is shown as a ratio to the first of its row.
 * @typedef {object} Table
 * @property {string} title
 * @property {'ms' | 's' | 'MB'} unit
 * @property {Record<string, string>} columns labels, by key
 * @property {{ label: string, cells: Record<string, Cell> }[]} rows
 * @property {boolean} [isUsefulAlone] whether one column is worth showing
 * @property {boolean} [charted]
 */

/** @typedef {{ apps: string[], bundlers: string[], stopwatch: import('./stopwatch.mjs').Stopwatch }} Plan */

export const MB = 1e6;

/** @param {string} file */
export const megabytes = (file) => fs.statSync(file).size / MB;

/**
 * @template T, U
 * @param {Record<string, T>} record
 * @param {(value: T, key: string) => U} change
 */
export function mapValues(record, change) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

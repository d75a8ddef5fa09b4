// DEBUG_PKG in an executable built with --debug: 1 prints the packed tree, and 2 each fs call on it too.
'use strict';

const mount = require('../mount.js');

const MIB = 1024 * 1024;
const { DEBUG_PKG, SIZE_LIMIT_PKG, FOLDER_LIMIT_PKG } = process.env;

/** @param {string} line */
const print = (line) => require('node:fs').writeSync(1, `${line}\n`);

/**
 * @param {import('../backpack.js').Entry} entry
 * @param {string} indent
 * @returns {{ size: number, lines: string[], large: string[] }}
 */
function describe(entry, indent) {
  const children = entry.isFolder ? entry.children().map((child) => describe(child, `${indent}  `)) : [];
  const size = children.reduce((sum, child) => sum + child.size, entry.size);
  const limit = entry.isFolder ? Number(FOLDER_LIMIT_PKG ?? 10 * MIB) : Number(SIZE_LIMIT_PKG ?? 5 * MIB);
  return {
    size,
    lines: [
      `${indent}${entry.name}${entry.isLink ? ` -> ${entry.linkTarget}` : `  ${size} bytes`}`,
      ...children.flatMap(({ lines }) => lines),
    ],
    large: [
      ...(size > limit ? [`  ${mount.pathOf(entry)}  ${size} bytes`] : []),
      ...children.flatMap(({ large }) => large),
    ],
  };
}

function printTree() {
  const { lines, large } = describe(mount.top, '  ');
  for (const line of [mount.base, ...lines, ...(large.length > 0 ? ['Large files and folders:', ...large] : [])])
    print(line);
}

/**
 * @param {string} name
 * @param {unknown} file
 */
function logCall(name, file) {
  if (DEBUG_PKG === '2') print(`fs.${name} ${file}`);
}

module.exports = { printTree, logCall };

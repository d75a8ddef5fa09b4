// DEBUG_PKG in an executable built with --debug: prints the packed tree.
'use strict';

const mount = require('../mount.js');

const MIB = 1024 * 1024;
const { SIZE_LIMIT_PKG, FOLDER_LIMIT_PKG } = process.env;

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

module.exports = { printTree };

// Puts findings into docs/performance.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chart } from './chart.mjs';
import { attempt } from './process.mjs';
import { markdown } from './report.mjs';
import { ROOT, node } from './workspace.mjs';

const PAGE = path.join(ROOT, 'docs/performance.md');
const CHART = 'performance.svg';
const MEASURED = /(?<=<!-- measured -->\n)[^]*(?=<!-- \/measured -->)/;

/**
 * Replaces the page's measured part, and its chart.
 * @param {import('./findings.mjs').Table[]} tables
 */
export function writePage(tables) {
  const charted = tables.find((table) => table.charted);
  if (charted) fs.writeFileSync(path.join(path.dirname(PAGE), CHART), chart(charted));
  const text = `\n${conditions()}\n\n${markdown(tables, CHART)}\n\n`;
  fs.writeFileSync(PAGE, fs.readFileSync(PAGE, 'utf8').replace(MEASURED, () => text));
}

function conditions() {
  const peers = JSON.parse(fs.readFileSync(path.join(ROOT, 'bench/package.json'), 'utf8')).dependencies;
  const java = attempt(['java', '--version']).stdout.split(' ')[1];
  const memory = Math.round(os.totalmem() / 2 ** 30);
  return (
    `Measured on ${os.availableParallelism()} cores of ${os.cpus()[0].model}, with ${memory} GiB and Linux x64:\n` +
    `Node ${node.version}, Java ${java}, @yao-pkg/pkg ${peers['@yao-pkg/pkg']}, Bun ${peers['@oven/bun-linux-x64']}, nub ${peers['@nubjs/nub-linux-x64']}, esbuild ${peers.esbuild}.`
  );
}

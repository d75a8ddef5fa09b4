// Does npm's part for `jpkg check`: it runs the steps of a start script under plain Node, until one fails.
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** @typedef {{args: string[], env: Record<string, string>, cwd?: string, link?: [script: string, link: string]}} Step */
/** @type {{steps: Step[], main: number}} */
const { steps, main } = JSON.parse(process.argv[2]);

for (const [i, { args, env, cwd, link }] of steps.entries()) {
  if (link !== undefined) {
    fs.mkdirSync(path.dirname(link[1]), { recursive: true });
    fs.rmSync(link[1], { force: true });
    fs.symlinkSync(...link);
  }
  const all = i === main ? args.concat(process.argv.slice(3)) : args;
  const { status, signal } = spawnSync(process.execPath, all, {
    cwd,
    env: { ...env, ...process.env },
    stdio: 'inherit',
  });
  if (signal) process.kill(process.pid, signal);
  if (status !== 0) process.exit(status ?? 1);
}

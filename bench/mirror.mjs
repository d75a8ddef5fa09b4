// Our Node as a release on the loopback address, for a peer that would download its own.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { run } from './process.mjs';
import { ROOT, newFolder, node, write } from './workspace.mjs';

let url = '';

/** It starts on first use, and ends with the benchmark. */
export function nodeMirror() {
  if (!url) {
    const folder = newFolder('mirror');
    writeRelease(folder);
    const server = spawn(node.binary, [path.join(ROOT, 'bench/serve.mjs'), folder], { stdio: 'ignore' });
    server.unref();
    process.on('exit', () => server.kill());
    const portFile = path.join(folder, 'port');
    for (let tries = 0; tries < 100 && !fs.existsSync(portFile); tries++) run(['sleep', '0.1']);
    url = `http://127.0.0.1:${fs.readFileSync(portFile, 'utf8')}`;
  }
  return url;
}

/** @param {string} folder */
function writeRelease(folder) {
  const name = `node-v${node.version}-linux-x64`;
  const cwd = path.join(folder, `v${node.version}`);
  fs.cpSync(node.binary, path.join(cwd, name, 'bin/node'));
  fs.cpSync(path.join(path.dirname(node.binary), 'LICENSE'), path.join(cwd, name, 'LICENSE'));
  run(['tar', '--create', '--use-compress-program=xz -0 -T0', `--file=${name}.tar.xz`, name], { cwd });
  const sha256 = createHash('sha256').update(fs.readFileSync(path.join(cwd, `${name}.tar.xz`))).digest('hex');
  write(path.join(cwd, 'SHASUMS256.txt'), `${sha256}  ${name}.tar.xz\n`);
  write(path.join(folder, 'index.json'), JSON.stringify([{ version: `v${node.version}`, files: ['linux-x64'], lts: false }]));
}

// What a home costs: a first write in a small and in a large app, and memory for a huge data file.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { mapValues, MB } from '../findings.mjs';
import { progress, run } from '../process.mjs';
import { jpkg, newFolder, node, remove, write } from '../workspace.mjs';

const WRITES = 200;
const HUGE_MEBIBYTES = 500;

/**
 * @param {import('../findings.mjs').Plan} plan
 * @returns {import('../findings.mjs').Table[]}
 */
export function home({ stopwatch }) {
  progress('Measuring homes');
  const writes = stopwatch.interleave({ few: firstWrites(500), many: firstWrites(5000) }, { rounds: 11 });
  const memory = memoryForHugeFile();
  return [
    {
      title: 'First writes in a home',
      unit: 'ms',
      columns: { few: '500 files', many: '5,000 files' },
      rows: [{ label: 'time for 1,000', cells: writes }],
    },
    {
      title: 'A 500 MB data file in a home',
      unit: 'MB',
      columns: { idle: 'left alone', copy: 'copied', compare: 'compared' },
      rows: [{ label: 'peak memory', cells: memory }],
    },
  ];
}

/**
 * @param {string} folder the app's other files
 * @param {string} main
 * @returns {(home: string, ...args: string[]) => number} starts the server, and gives what it prints
 */
function server(folder, main) {
  write(path.join(folder, 'package.json'), JSON.stringify({ name: 'shop', scripts: { start: 'node server.js' } }));
  write(path.join(folder, 'server.js'), `const fs = require('node:fs');\n${main}`);
  const executable = path.join(newFolder('server'), 'shop');
  jpkg(['build', folder, '--targets', node.target, '--output', executable]);
  return (cwd, ...args) => Number(run([executable, ...args], { cwd, env: { HOME: newFolder('user') } }));
}

/** @param {number} count of files */
function firstWrites(count) {
  const folder = newFolder('pages');
  for (let i = 0; i < count; i++) write(path.join(folder, 'pages', `${i}.txt`), `${i}`);
  fs.copyFileSync('/bin/true', path.join(folder, 'program'));
  const start = server(
    folder,
    `require('node:child_process').execFileSync(__dirname + '/program');
    const began = performance.now();
    for (let i = 0; i < ${WRITES}; i++) fs.appendFileSync('pages/' + i + '.txt', 'x');
    console.log(((performance.now() - began) * 1000) / ${WRITES});`,
  );
  return () => {
    const place = newFolder('home');
    const took = start(place);
    remove(place);
    return took;
  };
}

function memoryForHugeFile() {
  const folder = newFolder('huge');
  const file = path.join(folder, 'seed.bin');
  for (let i = 0; i < HUGE_MEBIBYTES; i++) fs.appendFileSync(file, randomBytes(2 ** 20));
  const main = `if (process.argv[2]) fs.openSync(__dirname + '/seed.bin', 'r+');
    console.log(/VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1] * 1024);`;
  const first = server(folder, main);
  fs.appendFileSync(file, 'more');
  const second = server(folder, main);
  remove(folder);
  const place = newFolder('home');
  return mapValues({ idle: first(place), copy: first(place, 'open'), compare: second(place) }, (bytes) => bytes / MB);
}

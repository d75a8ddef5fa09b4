// Ten times the files and a huge asset in a small heap, and many streams over one compressed file.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { mapValues, MB } from '../findings.mjs';
import { Installation } from '../installation.mjs';
import { rightAnswer } from '../packaged.mjs';
import { progress } from '../process.mjs';
import { evict, forgetApps, jpkg, newFolder, node, remove, write } from '../workspace.mjs';

/** @typedef {import('../apps.mjs').App} App */
/** @typedef {import('../findings.mjs').Table} Table */
/** @typedef {import('../findings.mjs').Plan} Plan */

const FILES_IN_A_PACKAGE = 100;

/**
 * @param {Plan} plan
 * @returns {Table[]}
 */
export function files({ stopwatch }) {
  const { columns, builds, starts } = compare({ few: manyFiles(10_000), many: manyFiles(100_000) }, 3, stopwatch);
  return [{ title: 'Many files, built under -Xmx512m', unit: 'ms', columns, rows: [builds, starts] }];
}

/**
 * @param {Plan} plan
 * @returns {Table[]}
 */
export function asset({ stopwatch }) {
  const apps = { small: oneAsset('1 MB asset', 1), huge: oneAsset('1 GB asset', 1024) };
  const { columns, builds, starts } = compare(apps, 1, stopwatch);
  return [{ title: 'A huge asset, built under -Xmx512m', unit: 'ms', columns, rows: [builds, starts] }];
}

/** @returns {Table[]} */
export function streams() {
  progress('Measuring thirty streams over one file');
  const main = `
    const fs = require('node:fs');
    const { crc32 } = require('node:zlib');
    const sum = () => fs.createReadStream(__dirname + '/asset.txt').reduce((crc, chunk) => crc32(chunk, crc), 0);
    Promise.all(Array.from({ length: 30 }, sum)).then((sums) => console.log(sums.join()));`;
  const app = newApp('streams', main, [], {});
  write(path.join(app.folder, 'asset.txt'), randomBytes(25 * MB).toString('hex'));
  const expected = rightAnswer(app);
  const columns = { none: 'uncompressed', zstd: '--compress zstd' };
  const cells = mapValues(columns, (_, codec) => {
    const executable = path.join(newFolder(codec), app.name);
    jpkg(['build', app.folder, '--targets', node.target, '--output', executable, '--compress', codec]);
    evict(executable);
    const installation = new Installation([executable], app.job);
    if (installation.answer() !== expected) throw new Error(`With --compress ${codec}, the streams read other bytes.`);
    return installation.peakMemory() / MB;
  });
  return [{ title: 'Thirty streams over one 50 MB file', unit: 'MB', columns, rows: [{ label: 'peak memory', cells }] }];
}

/**
 * Each app does little when started with no arguments, and reads its far end when given its job.
 * @param {Record<string, App>} apps
 * @param {number} rounds of building
 * @param {Plan['stopwatch']} stopwatch
 */
function compare(apps, rounds, stopwatch) {
  const columns = mapValues(apps, (app) => app.label);
  progress(`Timing ${Object.values(columns).join(' against ')}`);
  const outputs = newFolder('scale');
  const builds = mapValues(apps, (app) => () => {
    const executable = path.join(outputs, app.name);
    remove(executable);
    forgetApps();
    return stopwatch.time(() => jpkg(['build', app.folder, '--targets', node.target, '--output', executable], '-Xmx512m'));
  });
  const buildTimes = stopwatch.interleave(builds, { rounds });

  const starts = mapValues(apps, (app) => {
    const command = [path.join(outputs, app.name)];
    const [farEnd, nearEnd] = [rightAnswer(app), rightAnswer({ ...app, job: {} })];
    remove(app.folder);
    evict(command[0]);
    new Installation(command, app.job).time(stopwatch, farEnd);
    const installation = new Installation(command, {});
    return () => installation.time(stopwatch, nearEnd);
  });
  const startTimes = stopwatch.interleaveStarts(starts, 5);
  remove(outputs);
  return { columns, builds: { label: 'build', cells: buildTimes }, starts: { label: 'run', cells: startTimes } };
}

/**
 * An app with that many files in its dependencies, no two alike.
 * @param {number} count
 */
function manyFiles(count) {
  const packages = Array.from({ length: count / FILES_IN_A_PACKAGE }, (_, index) => `part${index}`);
  const main = "console.log(require(process.argv[2] ?? 'part0/lib/2.js'));";
  const dependencies = Object.fromEntries(packages.map((name) => [name, '1.0.0']));
  const app = newApp(`${count.toLocaleString('en')} files`, main, [`${packages.at(-1)}/lib/99.js`], dependencies);
  for (const name of packages) {
    const folder = path.join(app.folder, 'node_modules', name);
    write(path.join(folder, 'package.json'), JSON.stringify({ name, version: '1.0.0', main: 'lib/1.js' }));
    for (let file = 1; file < FILES_IN_A_PACKAGE; file++) {
      write(path.join(folder, 'lib', `${file}.js`), `// ${'filler '.repeat(70)}\nmodule.exports = '${name} ${file}';\n`);
    }
  }
  return app;
}

/**
 * @param {string} label
 * @param {number} mebibytes
 */
function oneAsset(label, mebibytes) {
  const main = `
    const fs = require('node:fs');
    const file = __dirname + '/asset.bin';
    const { size } = fs.statSync(file);
    const tail = Buffer.alloc(16);
    if (process.argv[2] === 'tail') fs.readSync(fs.openSync(file), tail, 0, tail.length, size - tail.length);
    console.log(size, tail.toString('hex'));`;
  const app = newApp(label, main, ['tail'], {});
  for (let i = 0; i < mebibytes; i++) fs.appendFileSync(path.join(app.folder, 'asset.bin'), randomBytes(2 ** 20));
  return app;
}

/**
 * @param {string} label
 * @param {string} main
 * @param {string[]} args
 * @param {Record<string, string>} dependencies
 * @returns {App}
 */
function newApp(label, main, args, dependencies) {
  const name = label.toLowerCase().replace(/\W+/g, '-');
  const folder = newFolder(name);
  write(path.join(folder, 'package.json'), JSON.stringify({ name, bin: 'main.js', dependencies }));
  write(path.join(folder, 'main.js'), main);
  return { name, label, folder, entry: path.join(folder, 'main.js'), job: { args } };
}

// Run time, peak memory and size of each app, against plain Node.
import path from 'node:path';
import { app } from '../apps.mjs';
import { BUNDLERS, EARLIER } from '../bundlers.mjs';
import { MB, mapValues, megabytes } from '../findings.mjs';
import { Installation } from '../installation.mjs';
import { packaged, rightAnswer } from '../packaged.mjs';
import { progress } from '../process.mjs';
import { copiesOf, jpkg, newFolder, node, remove } from '../workspace.mjs';

/** @typedef {import('../findings.mjs').Plan} Plan */

/**
 * @param {Plan} plan
 * @returns {import('../findings.mjs').Table[]}
 */
export function start(plan) {
  const results = plan.apps.map((name) => measure(app(name), plan));
  const labels = mapValues(BUNDLERS, ({ label }) => label);
  const columns = { node: 'Node', warm: 'Node, warm compile cache', ...labels };
  /** @param {'time' | 'cross' | 'memory' | 'size' | 'share'} figure */
  const rows = (figure) => results.map((result) => ({ label: result.label, cells: result[figure] }));
  const crossColumns = { node: 'Node', first: 'first start', cross: 'later starts' };
  const shareColumns = { none: '--compress none', jpkg: 'no flag', zstd: '--compress zstd' };
  return [
    { title: 'Run time', unit: 'ms', columns, rows: rows('time'), charted: true },
    { title: 'Run time against the earlier jpkg', unit: 'ms', columns: { [EARLIER]: labels[EARLIER], jpkg: labels.jpkg }, rows: rows('time') },
    { title: 'Run time of a cross-built executable', unit: 'ms', columns: crossColumns, rows: rows('cross') },
    { title: 'Peak memory', unit: 'MB', columns, rows: rows('memory') },
    { title: 'Size', unit: 'MB', columns, rows: rows('size') },
    { title: "The app's share of that size", unit: 'MB', columns: shareColumns, rows: rows('share') },
  ];
}

/**
 * What the app adds to the runtime, with each kind of compression.
 * @param {import('../apps.mjs').App} app
 */
function sharesOf(app) {
  const output = path.join(newFolder('share'), app.name);
  return mapValues({ none: ['--compress', 'none'], jpkg: [], zstd: ['--compress', 'zstd'] }, (flags) => {
    const [built] = JSON.parse(jpkg(['build', app.folder, '--targets', node.target, '--output', output, '--json', ...flags])).executables;
    remove(output);
    return (built.size - built.runtimeSize) / MB;
  });
}

/**
 * @param {import('../apps.mjs').App} app
 * @param {Plan} plan
 */
function measure(app, { bundlers, stopwatch }) {
  const plain = [node.binary, app.entry];
  const compileCache = { NODE_DISABLE_COMPILE_CACHE: undefined, NODE_COMPILE_CACHE: newFolder('compile-cache') };
  /** @type {Record<string, Installation>} */
  const installed = { node: new Installation(plain, app.job), warm: new Installation(plain, app.job, compileCache) };
  /** @type {Record<string, string>} */
  const faults = {};
  /** @type {Record<string, number>} */
  const sizes = { node: megabytes(node.binary) };
  for (const bundler of bundlers) {
    const { executable, fault } = packaged(app, bundler);
    if (fault) {
      faults[bundler] = fault;
    } else {
      installed[bundler] = new Installation([executable], app.job);
      if (bundler !== 'cross') sizes[bundler] = megabytes(executable);
    }
  }

  progress(`Timing ${app.label}`);
  const expected = rightAnswer(app);
  const copies = mapValues(installed, (_, key) => (['jpkg', EARLIER].includes(key) ? copiesOf(packaged(app, key).executable) : undefined));
  const trials = mapValues(installed, (installation, key) => {
    const files = copies[key]?.files ?? [];
    let starts = 0;
    const trial = () => {
      if (files.length > 0) installation.use(files[starts++ % files.length]);
      return installation.time(stopwatch, expected);
    };
    do trial();
    while (starts < files.length);
    return trial;
  });
  if (installed.cross) {
    const newcomer = new Installation([packaged(app, 'cross').executable], app.job);
    trials.first = () => {
      newcomer.emptyHome();
      return newcomer.time(stopwatch, expected);
    };
  }
  const { first, cross, ...time } = stopwatch.interleaveStarts(trials, 10, app.rounds ?? 21);
  delete installed.cross;
  const memory = mapValues(installed, (installation) => installation.peakMemory() / MB);
  for (const each of Object.values(copies)) each?.remove();
  return {
    label: app.label,
    time: { ...time, ...faults },
    cross: { node: time.node, ...(cross !== undefined && { first, cross }) },
    memory: { ...memory, ...faults },
    size: { ...sizes, ...faults },
    share: bundlers.includes('jpkg') ? sharesOf(app) : {},
  };
}

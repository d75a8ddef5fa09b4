// Run time, peak memory and size of each app, against plain Node.
import fs from 'node:fs';
import { app } from '../apps.mjs';
import { BUNDLERS } from '../bundlers.mjs';
import { MB, goal, mapValues } from '../findings.mjs';
import { Installation } from '../installation.mjs';
import { packaged, rightAnswer } from '../packaged.mjs';
import { progress } from '../process.mjs';
import { newFolder, node } from '../workspace.mjs';

/** @typedef {import('../findings.mjs').Plan} Plan */

/** @type {Record<string, number>} */
const TIME_LIMITS = { hello: 1.03, typescript: 0.75, eslint: 0.6, prettier: 0.6, webpack: 0.75 };
/** The apps that the limits below are for. */
const SHORT_RUNS = ['hello', 'typescript', 'eslint', 'prettier'];
const FIRST_START_LIMIT = 1.15;
const LATER_START_LIMIT = 1.08;
const MEMORY_LIMIT = 1.15;
const HELLO_SIZE_LIMIT = 0.87;

/**
 * @param {Plan} plan
 * @returns {import('../findings.mjs').Findings}
 */
export function start(plan) {
  const results = plan.apps.map((name) => measure(app(name), plan));
  const labels = mapValues(BUNDLERS, ({ label }) => label);
  const columns = { node: 'Node', warm: 'Node, warm compile cache', ...labels };
  const rivals = ['node', 'warm', 'pkg', 'bun', 'sea'];
  /** @param {'time' | 'cross' | 'memory' | 'size'} figure */
  const rows = (figure) => results.map((result) => ({ label: result.label, cells: result[figure] }));
  const crossColumns = { node: 'Node', first: 'first start', cross: 'later starts' };
  const warmColumns = { warm: columns.warm, jpkg: labels.jpkg };
  return {
    tables: [
      { title: 'Run time', unit: 'ms', columns, rows: rows('time'), rivals, charted: true },
      { title: 'Run time against a warm compile cache', unit: 'ms', columns: warmColumns, rows: rows('time') },
      { title: 'Run time of a cross-built executable', unit: 'ms', columns: crossColumns, rows: rows('cross') },
      { title: 'Peak memory', unit: 'MB', columns, rows: rows('memory'), rivals },
      { title: 'Size', unit: 'MB', columns, rows: rows('size'), rivals: ['pkg', 'bun', 'sea'] },
    ],
    goals: results.flatMap(goals),
  };
}

/** @param {ReturnType<typeof measure>} result */
function goals({ name, label, time, cross, memory, size }) {
  const ofShortRuns = [
    ...goal(`${label}: cross-built, first start, to Node's`, cross.first, time.node, FIRST_START_LIMIT),
    ...goal(`${label}: cross-built, later starts, to the native build's`, cross.cross, time.jpkg, LATER_START_LIMIT),
    ...goal(`${label}: peak memory, to Node's`, memory.jpkg, memory.node, MEMORY_LIMIT),
  ];
  return [
    ...goal(`${label}: run time, to Node's`, time.jpkg, time.node, TIME_LIMITS[name]),
    ...(SHORT_RUNS.includes(name) ? ofShortRuns : []),
    ...goal(`${label}: size, to Node's`, size.jpkg, size.node, name === 'hello' ? HELLO_SIZE_LIMIT : undefined),
  ];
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
  const sizes = { node: fs.statSync(node.binary).size / MB };
  for (const bundler of bundlers) {
    const { executable, fault } = packaged(app, bundler);
    if (fault) {
      faults[bundler] = fault;
    } else {
      installed[bundler] = new Installation([executable], app.job);
      if (bundler !== 'cross') sizes[bundler] = fs.statSync(executable).size / MB;
    }
  }

  progress(`Timing ${app.label}`);
  const expected = rightAnswer(app);
  const trials = mapValues(installed, (installation) => () => installation.time(stopwatch, expected));
  for (const warmUp of Object.values(trials)) warmUp();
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
  return {
    name: app.name,
    label: app.label,
    time: { ...time, ...faults },
    cross: { node: time.node, ...(cross !== undefined && { first, cross }) },
    memory: { ...memory, ...faults },
    size: { ...sizes, ...faults },
  };
}

// Build time against pkg, with runtimes cached and nothing cached of the app.
import { app } from '../apps.mjs';
import { BUNDLERS } from '../bundlers.mjs';
import { goal, mapValues } from '../findings.mjs';
import { packaged } from '../packaged.mjs';
import { progress } from '../process.mjs';
import { forgetApps, remove } from '../workspace.mjs';

const APPS = ['hello', 'typescript', 'prettier'];
const LIMIT = 0.2;

/**
 * @param {import('../findings.mjs').Plan} plan
 * @returns {import('../findings.mjs').Findings}
 */
export function build({ apps, bundlers, stopwatch }) {
  const rows = APPS.filter((name) => apps.includes(name)).map((name) => {
    /** @type {Record<string, import('../stopwatch.mjs').Trial>} */
    const trials = {};
    /** @type {Record<string, string>} */
    const faults = {};
    for (const bundler of bundlers.filter((key) => key !== 'cross')) {
      const { executable, fault } = packaged(app(name), bundler);
      // pkg's time is the yardstick, so it is taken even where its output is wrong.
      if (fault && !(bundler === 'pkg' && fault === 'wrong')) {
        faults[bundler] = fault;
        continue;
      }
      trials[bundler] = () => {
        remove(executable);
        forgetApps();
        return stopwatch.time(BUNDLERS[bundler].prepare(app(name), executable)) / 1000;
      };
    }
    progress(`Timing builds of ${name}`);
    return { label: name, cells: { ...stopwatch.interleave(trials, { rounds: 3 }), ...faults } };
  });
  const columns = { pkg: BUNDLERS.pkg.label, ...mapValues(BUNDLERS, ({ label }) => label) };
  return {
    tables: [{ title: 'Build time', unit: 's', columns, rows, rivals: ['pkg', 'bun', 'sea'] }],
    goals: rows.flatMap(({ label, cells }) => goal(`${label}: build time, to pkg's`, cells.jpkg, cells.pkg, LIMIT)),
  };
}

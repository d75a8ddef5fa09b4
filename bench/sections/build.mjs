// Build time against pkg, with runtimes cached and nothing cached of the app.
import { app } from '../apps.mjs';
import { BUNDLERS, EARLIER } from '../bundlers.mjs';
import { mapValues } from '../findings.mjs';
import { packaged } from '../packaged.mjs';
import { progress } from '../process.mjs';
import { forgetApps, remove } from '../workspace.mjs';

const APPS = ['hello', 'typescript', 'prettier'];

/**
 * @param {import('../findings.mjs').Plan} plan
 * @returns {import('../findings.mjs').Table[]}
 */
export function build({ apps, bundlers, stopwatch }) {
  const rows = APPS.filter((name) => apps.includes(name)).map((name) => {
    /** @type {Record<string, import('../stopwatch.mjs').Trial>} */
    const ours = {};
    /** @type {typeof ours} */
    const peers = {};
    /** @type {Record<string, string>} */
    const faults = {};
    for (const bundler of bundlers.filter((key) => key !== 'cross')) {
      const { executable, fault } = packaged(app(name), bundler);
      // pkg's time is the yardstick, so it is taken even where its output is wrong.
      if (fault && !(bundler === 'pkg' && fault === 'wrong')) {
        faults[bundler] = fault;
        continue;
      }
      (BUNDLERS[bundler].isOurs ? ours : peers)[bundler] = () => {
        remove(executable);
        forgetApps();
        return stopwatch.time(BUNDLERS[bundler].prepare(app(name), executable)) / 1000;
      };
    }
    progress(`Timing builds of ${name}`);
    return { label: name, cells: { ...stopwatch.interleave(ours, { rounds: 21 }), ...stopwatch.interleave(peers, { rounds: 3 }), ...faults } };
  });
  const columns = { pkg: BUNDLERS.pkg.label, ...mapValues(BUNDLERS, ({ label }) => label) };
  return [
    { title: 'Build time', unit: 's', columns, rows, isUsefulAlone: true },
    { title: 'Build time against the earlier jpkg', unit: 's', columns: { [EARLIER]: BUNDLERS[EARLIER]?.label, jpkg: 'jpkg' }, rows },
  ];
}

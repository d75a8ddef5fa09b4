// The self-unpacking form, against the plain one and nub's.
import path from 'node:path';
import { app } from '../apps.mjs';
import { mapValues, megabytes } from '../findings.mjs';
import { Installation } from '../installation.mjs';
import { packaged, rightAnswer } from '../packaged.mjs';
import { progress } from '../process.mjs';
import { copiesOf, jpkg, newFolder, node } from '../workspace.mjs';

const APPS = ['hello', 'terser'];

/**
 * @param {import('../findings.mjs').Plan} plan
 * @returns {import('../findings.mjs').Table[]}
 */
export function compact(plan) {
  const results = APPS.filter((name) => plan.apps.includes(name)).map((name) => measure(app(name), plan));
  /** @param {'size' | 'first' | 'later'} figure */
  const rows = (figure) => results.map((result) => ({ label: result.label, cells: result[figure] }));
  const forms = { plain: 'plain', compact: '--compact' };
  return [
    { title: 'Size of the compact form', unit: 'MB', columns: { ...forms, nub: 'nub' }, rows: rows('size') },
    { title: 'Its first start', unit: 'ms', columns: { node: 'Node', compact: forms.compact }, rows: rows('first') },
    { title: 'Its later starts', unit: 'ms', columns: forms, rows: rows('later') },
  ];
}

/**
 * @param {import('../apps.mjs').App} app
 * @param {import('../findings.mjs').Plan} plan
 */
function measure(app, { bundlers, stopwatch }) {
  const files = { plain: packaged(app, 'jpkg').executable, compact: path.join(newFolder('compact'), app.name) };
  progress(`Building and timing a compact ${app.name}`);
  jpkg(['build', app.folder, '--targets', node.target, '--output', files.compact, '--compact']);
  const nub = bundlers.includes('nub') ? packaged(app, 'nub') : undefined;
  const size = { ...mapValues(files, megabytes), ...(nub && { nub: nub.fault ?? megabytes(nub.executable) }) };

  const expected = rightAnswer(app);
  const [underNode, newcomer] = [[node.binary, app.entry], [files.compact]].map((command) => new Installation(command, app.job));
  const firstStart = () => {
    newcomer.emptyHome();
    return newcomer.time(stopwatch, expected);
  };
  const first = stopwatch.interleaveStarts({ node: () => underNode.time(stopwatch, expected), compact: firstStart }, 0, 21);

  // Each copy has a home of its own, and so a compact one has its own unpacked file.
  const copies = mapValues(files, copiesOf);
  const trials = mapValues(copies, (each) => {
    const installed = each.files.map((file) => new Installation([file], app.job));
    for (const installation of installed) {
      installation.answer();
      installation.evictHome();
      installation.answer();
    }
    let starts = 0;
    return () => installed[starts++ % installed.length].time(stopwatch, expected);
  });
  const later = stopwatch.interleaveStarts(trials, 10, app.rounds);
  for (const each of Object.values(copies)) each.remove();
  return { label: app.label, size, first, later };
}

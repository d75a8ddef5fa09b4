// Packaged servers against node on the same files: the first answer, the rate of answers, and memory.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { MB, mapValues } from '../findings.mjs';
import { progress, run } from '../process.mjs';
import { KEPT, ROOT, copiesOf, jpkg, newFolder, node, remove, write } from '../workspace.mjs';

const STARTS = 41;
/** Text, which is stored compressed. */
const STATIC_FILE = { path: '/styles.css', text: Array.from({ length: 1000 }, (_, i) => `.rule-${i} { margin: ${i % 16}px; }\n`).join('') };

/** Each round sends a batch to each path. Next renders too slowly to be sent as many as Express. */
const SERVERS = [
  {
    label: 'Express',
    sample: 'express-classic',
    entry: 'bin/www',
    paths: { file: STATIC_FILE.path, page: '/' },
    rounds: 20,
    batch: 500,
    copies: {},
  },
  {
    label: 'Next',
    sample: 'next-standalone',
    entry: '.next/standalone/server.js',
    paths: { file: STATIC_FILE.path, page: '/boats/tern' },
    rounds: 8,
    batch: 100,
    copies: { public: '.next/standalone/public', '.next/static': '.next/standalone/.next/static' },
  },
];

/**
 * @param {import('../findings.mjs').Plan} plan
 * @returns {import('../findings.mjs').Table[]}
 */
export function servers({ stopwatch }) {
  const columns = { node: 'node', jpkg: 'jpkg' };
  const loads = SERVERS.map((server) => ({ label: server.label, ...measure(server, stopwatch.runs) }));
  const starts = loads.map(({ label, firstAnswer }) => ({ label, cells: firstAnswer }));
  const rates = loads.flatMap(({ label, perThousand }) => [
    { label: `${label}, a static file`, cells: perThousand.file },
    { label: `${label}, a rendered page`, cells: perThousand.page },
  ]);
  const memory = loads.map(({ label, requests, anonymous }) => ({
    label: `${label}, after ${requests.toLocaleString('en')} requests`,
    cells: mapValues(anonymous, (bytes) => bytes / MB),
  }));
  return [
    { title: "Time to a server's first answer", unit: 'ms', columns, rows: starts },
    { title: 'Time for 1,000 requests', unit: 'ms', columns, rows: rates },
    { title: 'Anonymous memory of a server', unit: 'MB', columns, rows: memory },
  ];
}

/**
 * @param {(typeof SERVERS)[number]} server
 * @param {number | undefined} runs
 * @returns {import('../load.mjs').Load & { requests: number }}
 */
function measure({ label, sample, entry, paths, batch, copies, ...usual }, runs) {
  const checkout = newFolder(sample);
  // The copy has new times, so that Next doesn't take its pages to be stale.
  fs.cpSync(built(sample), checkout, { recursive: true, verbatimSymlinks: true });
  write(path.join(checkout, 'public', STATIC_FILE.path), STATIC_FILE.text);
  const executable = path.join(newFolder('server'), sample);
  progress(`Building and timing the ${label} server`);
  jpkg(['build', checkout, '--targets', node.target, '--output', executable]);
  const executables = copiesOf(executable);
  for (const [from, to] of Object.entries(copies)) fs.cpSync(path.join(checkout, from), path.join(checkout, to), { recursive: true });

  const env = { HOME: newFolder('user'), NODE_ENV: 'production' };
  const launches = {
    node: { programs: [node.binary], args: [entry], cwd: checkout, env },
    jpkg: { programs: executables.files, args: [], cwd: newFolder('home'), env },
  };
  const rounds = runs ?? usual.rounds;
  const job = { launches, paths, starts: runs ?? STARTS, rounds, batch };
  const load = JSON.parse(run([node.binary, path.join(ROOT, 'bench/load.mjs'), JSON.stringify(job)]));
  executables.remove();
  return { ...load, requests: rounds * batch * Object.keys(paths).length };
}

/**
 * A case of samples/servers, installed and built. It is kept until the case changes.
 * @param {string} sample
 */
function built(sample) {
  const source = path.join(ROOT, 'samples/servers', sample, 'app');
  const hash = createHash('sha256');
  for (const name of fs.readdirSync(source, { recursive: true, encoding: 'utf8' }).sort()) {
    if (fs.statSync(path.join(source, name)).isFile()) hash.update(name).update(fs.readFileSync(path.join(source, name)));
  }
  const cwd = path.join(KEPT, `${sample}-${hash.digest('hex').slice(0, 16)}`);
  if (!fs.existsSync(`${cwd}.built`)) {
    progress(`Installing and building ${sample}`);
    remove(cwd);
    fs.cpSync(source, cwd, { recursive: true });
    fs.renameSync(path.join(cwd, 'gitignore'), path.join(cwd, '.gitignore'));
    const env = { ...process.env, PATH: path.dirname(node.binary) + path.delimiter + process.env.PATH, NEXT_TELEMETRY_DISABLED: '1' };
    run(['npm', 'ci', '--ignore-scripts'], { cwd, env });
    run(['npm', 'run', 'build', '--if-present'], { cwd, env });
    write(`${cwd}.built`, '');
  }
  return cwd;
}

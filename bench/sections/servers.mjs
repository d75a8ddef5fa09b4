// Packaged servers against node on the same files: the first answer, the rate of answers, and memory.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { MB, goal, mapValues } from '../findings.mjs';
import { progress, run } from '../process.mjs';
import { KEPT, ROOT, evict, jpkg, newFolder, node, remove, write } from '../workspace.mjs';

const STARTS = 15;
const LEAST_RATE = 0.97;
const MEMORY_REQUESTS = 100_000;

/** Each round sends a batch to each path. Next renders too slowly to be sent as many as Express. */
const SERVERS = [
  {
    label: 'Express',
    sample: 'express-classic',
    entry: 'bin/www',
    paths: { file: '/images/logo.png', page: '/' },
    rounds: 100,
    batch: 500,
    copies: {},
  },
  {
    label: 'Next',
    sample: 'next-standalone',
    entry: '.next/standalone/server.js',
    paths: { file: '/robots.txt', page: '/boats/tern' },
    rounds: 16,
    batch: 100,
    copies: { public: '.next/standalone/public', '.next/static': '.next/standalone/.next/static' },
  },
];

/**
 * @param {import('../findings.mjs').Plan} plan
 * @returns {import('../findings.mjs').Findings}
 */
export function servers({ stopwatch }) {
  const columns = { node: 'node', jpkg: 'jpkg' };
  const loads = SERVERS.map((server) => ({ label: server.label, ...measure(server, stopwatch.runs) }));
  const starts = loads.map(({ label, firstAnswer }) => ({ label, cells: firstAnswer }));
  const rates = loads.flatMap(({ label, perThousand }) => [
    { label: `${label}, a static file`, cells: perThousand.file },
    { label: `${label}, a rendered page`, cells: perThousand.page },
  ]);
  const memory = loads.map(({ label, requests, resident }) => ({
    label: `${label}, after ${requests.toLocaleString('en')} requests`,
    cells: mapValues(resident, (bytes) => bytes / MB),
    limit: requests >= MEMORY_REQUESTS ? 1.1 : undefined,
  }));
  return {
    tables: [
      { title: "Time to a server's first answer", unit: 'ms', columns, rows: starts, rivals: ['node'] },
      { title: 'Time for 1,000 requests', unit: 'ms', columns, rows: rates, rivals: ['node'] },
      { title: 'Memory of a server', unit: 'MB', columns, rows: memory, rivals: ['node'] },
    ],
    goals: [
      ...starts.flatMap(({ label, cells }) => goal(`${label}: first answer, to node`, cells.jpkg, cells.node, 0.8)),
      ...rates.flatMap(({ label, cells }) => goal(`${label}: time, to node`, cells.jpkg, cells.node, Number((1 / LEAST_RATE).toFixed(3)))),
      ...memory.flatMap(({ label, cells, limit }) => goal(`${label}: memory, to node`, cells.jpkg, cells.node, limit)),
    ],
  };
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
  const executable = path.join(newFolder('server'), sample);
  progress(`Building and timing the ${label} server`);
  jpkg(['build', checkout, '--targets', node.target, '--output', executable]);
  evict(executable);
  for (const [from, to] of Object.entries(copies)) fs.cpSync(path.join(checkout, from), path.join(checkout, to), { recursive: true });

  const env = { HOME: newFolder('user'), NODE_ENV: 'production' };
  const launches = {
    node: { command: [node.binary, entry], cwd: checkout, env },
    jpkg: { command: [executable], cwd: newFolder('home'), env },
  };
  const rounds = runs ?? usual.rounds;
  const job = { launches, paths, starts: runs ?? STARTS, rounds, batch };
  const load = JSON.parse(run([node.binary, path.join(ROOT, 'bench/load.mjs'), JSON.stringify(job)]));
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

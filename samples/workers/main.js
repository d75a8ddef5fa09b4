// primes [limit]: counts the primes below the limit, on four threads.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const THREADS = 4;
const limit = Number(process.argv[2] ?? 1_000_000);
const share = Math.ceil(limit / THREADS);

/** @type {number[]} */
const counts = await Promise.all(
  Array.from({ length: THREADS }, async (_, thread) => {
    const workerData = { from: thread * share, to: Math.min((thread + 1) * share, limit) };
    const [count] = await once(new Worker(new URL('count.js', import.meta.url), { workerData }), 'message');
    return count;
  }),
);
console.log(`${counts.reduce((sum, count) => sum + count)} primes below ${limit}`);

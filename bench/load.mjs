// Starts servers on the loopback address, sends them a fixed number of requests, and prints what it measured.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { mapValues } from './findings.mjs';
import { median } from './stopwatch.mjs';

/** @typedef {{ programs: string[], args: string[], cwd: string, env: Record<string, string> }} Launch */
/** @typedef {{ launches: Record<string, Launch>, paths: Record<string, string>, starts: number, rounds: number, batch: number }} Job */
/** @typedef {Record<string, number>} ByServer */
/** @typedef {{ firstAnswer: ByServer, perThousand: Record<string, ByServer>, anonymous: ByServer }} Load */

const LOOPBACK = '127.0.0.1';
const CONNECTIONS = 8;
/** Two processes of one server can differ by a tenth, for as long as they run. */
const PROCESSES = 9;
const PATIENCE_MS = 60_000;

/** @type {Job} */
const { launches, paths, starts, rounds, batch } = JSON.parse(process.argv[2]);
const names = Object.keys(launches);

async function freePort() {
  const probe = net.createServer().listen(0, LOOPBACK);
  await once(probe, 'listening');
  const { port } = /** @type {net.AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/**
 * Resolves once the server has answered for the page.
 * @param {Launch} launch
 */
async function start({ programs, args, cwd, env }) {
  // Copies of one executable take turns.
  const program = /** @type {string} */ (programs.shift());
  programs.push(program);
  const port = await freePort();
  const agent = new http.Agent({ keepAlive: true, timeout: 2000 });
  /** @param {string} path */
  const get = async (path) => {
    const [response] = await once(http.get({ host: LOOPBACK, port, path, agent }), 'response');
    await once(response.resume(), 'end');
    if (response.statusCode !== 200) throw new Error(`${program} gave ${response.statusCode} for ${path}`);
  };
  const began = performance.now();
  const child = spawn(program, args, { cwd, env: { ...env, HOST: LOOPBACK, HOSTNAME: LOOPBACK, PORT: `${port}` }, stdio: 'ignore' });
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  for (;;) {
    try {
      await get(paths.page);
      break;
    } catch (error) {
      const refused = /** @type {NodeJS.ErrnoException} */ (error).code === 'ECONNREFUSED';
      if (!refused || child.exitCode !== null || performance.now() - began > PATIENCE_MS) throw error;
      await sleep(2);
    }
  }
  const stop = async () => {
    agent.destroy();
    process.off('exit', kill);
    kill();
    await once(child, 'exit');
  };
  return { took: performance.now() - began, pid: child.pid, get, stop };
}

/**
 * Takes the servers in turn, so that a change in the machine's speed falls on all alike.
 * @param {number} count
 * @param {(name: string) => Promise<number>} trial
 */
async function interleave(count, trial) {
  const samples = mapValues(launches, () => /** @type {number[]} */ ([]));
  for (let round = 0; round < count; round++) {
    for (const name of round % 2 ? names.toReversed() : names) samples[name].push(await trial(name));
  }
  return mapValues(samples, median);
}

/** @param {string} name */
async function startOnce(name) {
  const server = await start(launches[name]);
  await server.stop();
  return server.took;
}

// The first starts fill the app's cache, and Linux's of each copy.
await interleave(Math.max(...names.map((name) => launches[name].programs.length)), startOnce);
const firstAnswer = await interleave(starts, startOnce);

/**
 * Linux may or may not count the pages of the executable, so those are left out.
 * @param {{ pid?: number }} server
 */
const anonymousMemory = ({ pid }) => Number(/RssAnon:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024;

/** Loads one process of each server. */
async function load() {
  /** @type {Record<string, Awaited<ReturnType<typeof start>>>} */
  const servers = {};
  for (const name of names) servers[name] = await start(launches[name]);
  /** @type {Load['perThousand']} */
  const times = {};
  for (const [kind, path] of Object.entries(paths)) {
    times[kind] = await interleave(rounds, async (name) => {
      const began = performance.now();
      let left = batch;
      const connection = async () => {
        while (left-- > 0) await servers[name].get(path);
      };
      await Promise.all(Array.from({ length: CONNECTIONS }, connection));
      return ((performance.now() - began) * 1000) / batch;
    });
  }
  const memory = mapValues(servers, anonymousMemory);
  for (const name of names) await servers[name].stop();
  return { times, memory };
}

/** @type {Awaited<ReturnType<typeof load>>[]} */
const loads = [];
while (loads.length < PROCESSES) loads.push(await load());
const anonymous = mapValues(launches, (_, name) => median(loads.map(({ memory }) => memory[name])));
const perThousand = mapValues(paths, (_, kind) => mapValues(launches, (_, name) => median(loads.map(({ times }) => times[kind][name]))));
console.log(JSON.stringify({ firstAnswer, perThousand, anonymous }));

import fs from 'node:fs';
import { attempt } from './process.mjs';

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** User and system time of the children that have ended. Linux counts it in ticks of 10 ms. */
function childrenCpuTime() {
  const fields = fs.readFileSync('/proc/self/stat', 'utf8').replace(/^.*\) /, '').split(' ');
  return (Number(fields[13]) + Number(fields[14])) * 10;
}

/** Takes one sample, in milliseconds. @typedef {() => number} Trial */

/** Times things against each other. */
export class Stopwatch {
  #now;
  #typical;
  #runs;

  /** @param {{ cpu?: boolean, runs?: number }} options */
  constructor({ cpu, runs }) {
    this.#now = cpu ? childrenCpuTime : () => performance.now();
    // Only a mean sees between the ticks.
    this.#typical = cpu ? mean : median;
    this.#runs = runs;
  }

  /** The fixed number of rounds, if one was asked for. */
  get runs() {
    return this.#runs;
  }

  /** @param {() => unknown} action */
  time(action) {
    const start = this.#now();
    action();
    return this.#now() - start;
  }

  /**
   * Runs the trials in turn, round after round, so that a change in the machine's speed falls on all alike.
   * @param {Record<string, Trial>} trials
   * @param {{ rounds: number, seconds?: number }} least both are spent, unless a number of runs was asked for
   * @returns {Record<string, number>} each one's typical time
   */
  interleave(trials, { rounds, seconds = 0 }) {
    const series = Object.entries(trials).map(([name, trial]) => ({ name, trial, samples: /** @type {number[]} */ ([]) }));
    const end = this.#runs ? 0 : performance.now() + seconds * 1000;
    for (let round = 0; round < (this.#runs ?? rounds) || performance.now() < end; round++) {
      // Alternate, so that none always follows the same neighbour.
      for (const { trial, samples } of round % 2 ? series.toReversed() : series) samples.push(trial());
    }
    return Object.fromEntries(series.map(({ name, samples }) => [name, this.#typical(samples)]));
  }

  /**
   * Interleaves short programs, and takes off what it costs to start any, which would pull their ratios towards 1.
   * @param {Record<string, Trial>} trials
   * @param {number} seconds
   * @param {number} [rounds]
   */
  interleaveStarts(trials, seconds, rounds = 31) {
    const nothing = () => this.time(() => attempt(['/bin/true']));
    const { overhead, ...times } = this.interleave({ ...trials, overhead: nothing }, { rounds, seconds });
    return Object.fromEntries(Object.entries(times).map(([name, time]) => [name, time - overhead]));
  }
}

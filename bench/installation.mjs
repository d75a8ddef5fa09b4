import fs from 'node:fs';
import path from 'node:path';
import { attempt } from './process.mjs';
import { median } from './stopwatch.mjs';
import { evict, newFolder, remove } from './workspace.mjs';

/** A program on a machine of its own: an empty home, and nothing on PATH. */
export class Installation {
  #command;
  #job;
  #home = newFolder('home');
  #cwd = newFolder('cwd');
  #env;

  /**
   * @param {string[]} command
   * @param {import('./apps.mjs').Job} job
   * @param {NodeJS.ProcessEnv} [env]
   */
  constructor(command, job, env) {
    this.#command = [...command, ...(job.args ?? [])];
    this.#job = job;
    // tsc, ESLint and Prettier turn Node's compile cache on themselves.
    this.#env = { HOME: this.#home, PATH: this.#home, LANG: 'C.UTF-8', NODE_DISABLE_COMPILE_CACHE: '1', ...env };
  }

  /** @param {string} file another copy of the executable */
  use(file) {
    this.#command[0] = file;
  }

  /** Makes the next start a first one. */
  emptyHome() {
    remove(this.#home);
    fs.mkdirSync(this.#home);
  }

  /** Drops what it has written to its home from the page cache. */
  evictHome() {
    for (const entry of fs.readdirSync(this.#home, { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) evict(path.join(entry.parentPath, entry.name));
    }
  }

  /** Runs it, and gives its exit code, output and written files as one text. */
  answer() {
    this.#resetInput();
    return this.#answerOf(this.#start());
  }

  /**
   * Times one run, whose answer must be the expected one.
   * @param {import('./stopwatch.mjs').Stopwatch} stopwatch
   * @param {string} expected
   */
  time(stopwatch, expected) {
    this.#resetInput();
    /** @type {ReturnType<typeof attempt>[]} */
    const ended = [];
    const time = stopwatch.time(() => ended.push(this.#start()));
    const answer = this.#answerOf(ended[0]);
    if (answer !== expected) throw new Error(`${this.#command.join(' ')} answered\n${answer}\nand not\n${expected}`);
    return time;
  }

  /** The peak of the resident set, in bytes. */
  peakMemory() {
    const peaks = [1, 2, 3].map(() => {
      this.#resetInput();
      const { stderr, error } = this.#start(['/usr/bin/time', '--format=%M']);
      if (error) throw new Error(`Peak memory is measured by GNU time: ${error.message}`);
      return Number(stderr.trim().split('\n').at(-1)) * 1024;
    });
    return median(peaks);
  }

  /** @param {string[]} [wrapper] */
  #start(wrapper = []) {
    return attempt([...wrapper, ...this.#command], { cwd: this.#cwd, env: this.#env, timeout: 60_000 });
  }

  #resetInput() {
    if (this.#job.input) {
      remove(this.#cwd);
      fs.cpSync(this.#job.input, this.#cwd, { recursive: true });
    }
  }

  /** @param {ReturnType<typeof attempt>} ended */
  #answerOf({ status, stdout, stderr }) {
    const written = (this.#job.outputs ?? [])
      .map((name) => path.join(this.#cwd, name))
      .map((file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : 'not written'));
    return [`exit code ${status}`, stdout, ...written, status === (this.#job.exit ?? 0) ? '' : stderr].join('\n').replaceAll(this.#cwd, '.');
  }
}

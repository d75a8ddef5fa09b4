// Loads a JavaScript config for ConfigProcess.java, and runs its functions on request.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const [marker] = process.argv.splice(2);
const write = process.stdout.write.bind(process.stdout);

/** @type {Function[]} */
const functions = [];

/** @param {string} _key @param {unknown} value */
function withFunctionsNumbered(_key, value) {
  return typeof value === 'function' ? { $function: functions.push(value) - 1 } : value;
}

/** @param {string} file */
async function load(file) {
  const exported = await import(pathToFileURL(file).href);
  const config = await ('default' in exported ? exported.default : { ...exported });
  return config?.__esModule && config.default ? config.default : config;
}

/** @type {Record<string, (callee: Function, ...args: string[]) => unknown>} */
const actions = {
  load: (_callee, file) => load(file),

  async preBuild(callee) {
    await callee();
  },

  async postBuild(callee, output) {
    process.env.PKG_OUTPUT = output;
    await callee(output);
  },

  async transform(callee, file, patched) {
    const before = patched === undefined ? readFileSync(file) : Buffer.from(patched, 'base64');
    const result = await callee(file, Buffer.from(before));
    if (result === undefined) return null;
    if (typeof result !== 'string' && !(result instanceof Uint8Array)) {
      throw new Error(`for ${file} it returned neither a string, a Buffer nor undefined`);
    }
    const after = typeof result === 'string' ? Buffer.from(result) : Buffer.from(result);
    return after.equals(before) ? null : after.toString('base64');
  },

  async log(callee, packagePath) {
    /** @type {string[][]} */
    const messages = [];
    /** @param {string} level */
    const logger = (level) => (/** @type {unknown[]} */ ...parts) => messages.push([level, parts.flat().join(' ')]);
    await callee({ debug() {}, info: logger('info'), warn: logger('warn'), error: logger('warn') }, { packagePath });
    return messages;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { action, callee, args } = JSON.parse(line);
  let reply;
  try {
    const value = await actions[action](functions[callee?.$function], ...args);
    reply = JSON.stringify({ value: value ?? null }, withFunctionsNumbered);
  } catch (error) {
    reply = JSON.stringify({ error: String(error) });
  }
  write(`${marker}${reply}\n`);
}
process.exit();

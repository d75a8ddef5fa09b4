// Runs at build time under the target's own Node, to make code caches. It compiles and never runs.
// It reads one file and writes another, both of records: two u32 lengths, a JSON header, then bytes.
'use strict';

const fs = require('node:fs');
const { compileEagerly } = require('../loader/eager.js');

/**
 * @typedef {object} Job
 * @property {string} name the file's packed path
 * @property {'COMMONJS' | 'MODULE' | 'AMBIGUOUS' | 'BOOTSTRAP'} format
 * @property {boolean} sourceless
 */

/**
 * @param {Job} job
 * @param {string} text
 * @returns {[header: object, cache: Buffer]}
 */
function compile({ name, format, sourceless }, text) {
  if (format === 'BOOTSTRAP') return [{ format: 'COMMONJS' }, compileEagerly(text, 'commonjs', name, [])];
  /** @type {('commonjs' | 'module')[]} */
  const formats = format === 'AMBIGUOUS' ? ['commonjs', 'module'] : [format === 'MODULE' ? 'module' : 'commonjs'];
  let problem;
  for (const attempt of formats) {
    try {
      // Only the loader of ES modules drops a byte order mark.
      const source = attempt === 'module' ? text.replace(/^\ufeff/, '') : text;
      const { code, blank } = sourceless
        ? require('./blank.js')(source, attempt, name)
        : { code: source, blank: undefined };
      return [{ format: attempt.toUpperCase(), blank }, compileEagerly(code, attempt, name)];
    } catch (/** @type {any} */ error) {
      problem ??= `${error.message}`;
    }
  }
  return [{ problem }, Buffer.alloc(0)];
}

// The build starts this process early, and closes its input once the jobs are written.
fs.readFileSync(0);
const input = fs.readFileSync(process.argv[2]);
const output = fs.openSync(process.argv[3], 'w');
for (let at = 0; at < input.length;) {
  const bytesAt = at + 8 + input.readUInt32LE(at);
  const end = bytesAt + input.readUInt32LE(at + 4);
  const [header, cache] = compile(
    JSON.parse(input.toString('utf8', at + 8, bytesAt)),
    input.toString('utf8', bytesAt, end),
  );
  const json = Buffer.from(JSON.stringify(header));
  const lengths = Buffer.from(new Uint32Array([json.length, cache.length]).buffer);
  fs.writeFileSync(output, Buffer.concat([lengths, json, cache]));
  at = end;
}
// The build is waiting, and there is nothing to tidy up.
process.exit(0);

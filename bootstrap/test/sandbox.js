// Loads modules of the bootstrap outside an executable, over a made-up backpack and platform.
'use strict';

const { readFileSync } = require('node:fs');
const path = require('node:path');
const { compileFunction } = require('node:vm');
const { Backpack } = require('../src/backpack.js');

const uv = { UV_ENOENT: -2, UV_ENOTDIR: -20, UV_ELOOP: -40 };
const [HEADER_SIZE, ENTRY_SIZE] = [64, 16];
const VERSION = 2;

/** A backpack's index. In `tree` an object is a folder, `'-> target'` is a link, and any other text is a file. */
function backpackOf(tree) {
  const entries = [['', tree]];
  let names = Buffer.alloc(0);
  const store = (text) => {
    const place = [names.length, Buffer.byteLength(text)];
    names = Buffer.concat([names, Buffer.from(text)]);
    return place;
  };
  const rows = [];
  for (const [name, body] of entries) {
    let fields = [0o100644, 0, 0xffffffff];
    if (typeof body === 'object') {
      const children = Object.entries(body).sort(([a], [b]) => (a < b ? -1 : 1));
      fields = [0o040755, entries.length, children.length];
      entries.push(...children);
    } else if (body.startsWith('-> ')) {
      fields = [0o120777, ...store(body.slice(3))];
    }
    const row = Buffer.alloc(ENTRY_SIZE);
    [...store(name), ...fields].reduce((at, value, i) => row.writeUIntLE(value, at, [4, 2, 2, 4, 4][i]), 0);
    rows.push(row);
  }
  const header = Buffer.alloc(HEADER_SIZE);
  [VERSION, entries.length, 0, names.length].forEach((value, i) => header.writeUInt32LE(value, 8 + 4 * i));
  const bytes = Buffer.concat([header, ...rows, names]);
  return new Backpack((start, end) => bytes.subarray(start, end));
}

/**
 * Gives a `require` for paths below src/. Each call makes fresh modules.
 * `modules` stand in for those that would touch the machine.
 */
function sandbox({ files = {}, platform = 'linux', cwd = '/work', env = {}, manifest = {}, cache, modules = {} }) {
  const flavour = platform === 'win32' ? path.win32 : path.posix;
  const loaded = {
    'node:path': { ...flavour, resolve: (...parts) => flavour.resolve(cwd, ...parts) },
    'payload.js': { pack: backpackOf({ snapshot: { app: files } }) },
    ...modules,
  };
  const host = { manifest: { mount: 'app', ...manifest }, cache, internalBinding: (name) => ({ uv })[name] };
  return function load(id) {
    if (id in loaded) return loaded[id];
    if (id.startsWith('node:')) return require(id);
    const filename = path.join(__dirname, '../src', id);
    const parameters = ['module', 'require', 'host', 'process'];
    const module = { exports: {} };
    const requireFromHere = (next) => load(next[0] === '.' ? path.posix.join(id, '..', next) : next);
    const define = compileFunction(readFileSync(filename, 'utf8'), parameters, { filename });
    define(module, requireFromHere, host, { platform, env, cwd: () => cwd });
    return (loaded[id] = module.exports);
  };
}

module.exports = { sandbox, uv };

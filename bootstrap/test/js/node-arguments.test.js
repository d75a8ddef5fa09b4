'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const load = require('./load.js');

const { parse, meansNode, surelyMeansNode, splitNodeOptions, joinNodeOptions } = load('children/node-arguments.js', {
  manifest: { entry: 'main' },
  modules: { 'loader/compiled.js': { absolute: (file) => `/snapshot/app/${file}` } },
});

const words = (line) => line.split(' ').filter(Boolean);
const optionsOf = (line) => parse(words(line)).options.map(({ name, value }) => [name, value]);

test('options end at the script, at a lone dash, and after a double one', () => {
  assert.deepEqual(parse(words('--no-warnings a.js --title x')).operands, words('a.js --title x'));
  assert.deepEqual(parse(words('--no-warnings - -e')).operands, words('- -e'));
  assert.deepEqual(parse(words('--no-warnings -- --title')).operands, ['--title']);
});

test('an option goes by its long name, however it is spelled', () => {
  assert.deepEqual(optionsOf('-C a --conditions=b=c --no-warnings --trace_warnings'), [
    ['--conditions', 'a'],
    ['--conditions', 'b=c'],
    ['--warnings', false],
    ['--trace-warnings', true],
  ]);
});

test('-p takes code, unless an option follows', () => {
  const printsOne = [
    ['--print', true],
    ['--eval', '1'],
  ];
  for (const line of ['-p 1', '-pe 1', '--print 1', '-p -e 1']) assert.deepEqual(optionsOf(line), printsOne, line);
});

test('each option has a way into a single executable', () => {
  const { options, preloads } = parse(words('--no-warnings -r a --require=b --check --allow-natives-syntax'));
  assert.deepEqual(
    options.map(({ via }) => via),
    ['env', 'script', 'script', 'script', 'v8'],
  );
  assert.deepEqual(preloads, ['a', 'b']);
});

test('a command line means Node when Node would have something to run', () => {
  const forNode = ['load.js', 'load', 'missing.mts', '--expose-gc load', '-', '-e 1', '-p 1', '-i', '-v', '--test'];
  for (const line of [...forNode, '--input-type=module', '--any-flag /snapshot/app/main'])
    assert.equal(meansNode(words(line), __dirname), true, line);
  for (const line of ['', 'serve', 'serve load.js', '--help', '--no-warnings', '--config load.js'])
    assert.equal(meansNode(words(line), __dirname), false, line);
});

test("among another program's arguments it takes code, a version or a script's extension", () => {
  for (const line of ['-e 1', '-p 1', '--version', '--no-warnings a.cjs']) assert.ok(surelyMeansNode(words(line)), line);
  for (const line of ['', 'other', '-ef other', '-']) assert.ok(!surelyMeansNode(words(line)), line);
});

test('NODE_OPTIONS is split and joined as Node reads it', () => {
  assert.deepEqual(splitNodeOptions(String.raw` -r "a b"  --title=c"\"d" e\f`), ['-r', 'a b', '--title=c"d', 'e\\f']);
  const flags = ['--title', String.raw`it's "a\b" c`];
  const env = { NODE_OPTIONS: joinNodeOptions(flags) };
  assert.deepEqual(splitNodeOptions(env.NODE_OPTIONS), flags);
  assert.equal(`${execFileSync(process.execPath, ['-p', 'process.title'], { env })}`, `${flags[1]}\n`);
});

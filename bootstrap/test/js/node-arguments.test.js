'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const load = require('./load.js');

const { parse, wordsOf, heldBack, parseNodeOptions, moveToNodeOptions } = load('children/node-arguments.js');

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

test('no value starts with a dash, unless it is escaped', () => {
  assert.deepEqual(optionsOf('-e \\-1'), [['--eval', '-1']]);
  for (const line of ['-e', '-pe', '--title --check'])
    assert.ok(
      parse(words(line)).options.some(({ lacksValue }) => lacksValue),
      line,
    );
});

test('each option has a way into a single executable', () => {
  const { options } = parse(words('--no-warnings -r a --require=b --input-type=module --check --allow-natives-syntax'));
  assert.deepEqual(
    options.map(({ via }) => via),
    words('env late late late late v8'),
  );
  assert.deepEqual(heldBack(options), { preloads: ['a', 'b'], inputType: 'module' });
});

test('NODE_OPTIONS gains the flags that it allows and loses those held back, or else stays as written', () => {
  const moved = (variable, line) => moveToNodeOptions(parseNodeOptions(variable), parse(words(line)).options);
  assert.equal(moved('-r a --no-warnings', '-C b -r c --check'), '"--no-warnings" "-C" "b"');
  assert.equal(moved('-r a', ''), '');
  assert.equal(moved('--no-warnings', '-r c'), undefined);
});

test('NODE_OPTIONS is split and joined as Node reads it', () => {
  assert.deepEqual(wordsOf(parseNodeOptions(String.raw` -r "a b"  --title=c"\"d" -C e\f`)), [
    '-r',
    'a b',
    '--title=c"d',
    '-C',
    'e\\f',
  ]);
  const flags = ['--title', String.raw`it's "a\b" c`];
  const env = { NODE_OPTIONS: moveToNodeOptions([], parse(flags).options) };
  assert.deepEqual(wordsOf(parseNodeOptions(env.NODE_OPTIONS)), flags);
  assert.equal(`${execFileSync(process.execPath, ['-p', 'process.title'], { env })}`, `${flags[1]}\n`);
});

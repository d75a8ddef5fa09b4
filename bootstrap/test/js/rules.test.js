'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const load = require('./load.js');

const v8 = { has: ({ name, isListed }) => isListed || name === '--flush-bytecode' };
const { meansNode, runsPackedScript } = load('children/rules.js', { modules: { 'children/v8-flags.js': v8 } });

/** @returns those of the command lines that the rule takes for Node's */
const taken = (rule, lines) =>
  lines.filter((line) => rule(line.split(' ').filter(Boolean), (file) => file === 'there'));

test("the app's command line means Node when Node would have something to run", () => {
  const scripts = ['there', 'missing.mts', '-', '--no-warnings there', '--no-flush-bytecode there', '-- there'];
  const forNode = [...scripts, '-e 1', '-p 1', '-i', '-v', '--test', '--input-type=module', '--v8-options'];
  assert.deepEqual(taken(meansNode, forNode), forNode);
  assert.deepEqual(
    taken(meansNode, ['', 'serve', 'serve there', '--help', '--no-warnings', '--config there', '--port=1 -v']),
    [],
  );
});

test('where files are not looked at, a script is known by its name', () => {
  assert.deepEqual(
    taken((args) => meansNode(args), ['there', 'a.cjs', '-p 1', '-ef a.js']),
    ['a.cjs', '-p 1'],
  );
});

test("anyone else's means Node only if Node would run a packed script", () => {
  const forNode = ['there', 'there -e 1', '--no-flush-bytecode -r other there'];
  assert.deepEqual(taken(runsPackedScript, forNode), forNode);
  const forApp = [
    'status there',
    'other.js',
    '-e 1 there',
    '-c there',
    '-r there other',
    '--verbose -r other there',
    '-v',
  ];
  assert.deepEqual(taken(runsPackedScript, forApp), []);
});

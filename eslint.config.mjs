import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';

/** The bootstrap's folders, lowest first. The files at its top lie below them all, but for those that start the others. */
const LAYERS = ['disk', 'native', 'fs', 'home', 'loader', 'pkg', 'children', 'threads', 'as-node', 'no-console', 'build'];
const STARTERS = ['main', 'patches', 'command', 'start-command', 'default-locale'];

/** Lets some files require only the layers below `firstAbove`. All but the starters reach the home through the mount. */
function layer(files, firstAbove, own) {
  const folders = [...LAYERS.slice(firstAbove), 'home'].filter((name) => name !== own).join('|');
  const path = String.raw`/\.\u002F((${folders})\u002F|(${STARTERS.join('|')})\.js)/`;
  const selector = `CallExpression[callee.name="require"] > Literal[value=${path}]`;
  const message = 'The bootstrap requires in one direction: see docs/architecture.md.';
  return { files: [`bootstrap/src/${files}`], rules: { 'no-restricted-syntax': ['error', { selector, message }] } };
}

export default defineConfig([
  // The corpus stands for other people's code, in whatever style they wrote it.
  globalIgnores(['**/target/', 'samples/apps/', 'samples/servers/', 'samples/tools/']),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.nodeBuiltin },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['**/*.js', '**/*.cjs'],
    ignores: ['samples/assets/**', 'samples/workers/**'],
    languageOptions: { sourceType: 'commonjs', globals: globals.node },
  },
  { files: ['bootstrap/src/**'], languageOptions: { globals: { host: 'readonly' } } },
  layer(`!(${STARTERS.join('|')}).js`, 0),
  ...LAYERS.map((name, i) => layer(`${name}/**`, i + 1, name)),
]);

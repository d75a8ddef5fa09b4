import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';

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
]);

// The options of exec(), as pkg's command line.

/** Each option's flag. @type {Record<string, string>} */
const TEXTS = { config: 'config', output: 'output', outputPath: 'out-path', compress: 'compress' };

/** @type {Record<string, string>} */
const LISTS = { targets: 'targets', bakeOptions: 'options', publicPackages: 'public-packages', noDictionary: 'no-dict' };

/** @type {Record<string, string>} */
const SWITCHES = {
  build: 'build',
  bytecode: 'bytecode',
  debug: 'debug',
  fallbackToSource: 'fallback-to-source',
  nativeBuild: 'native-build',
  public: 'public',
  sea: 'sea',
  signature: 'signature',
  sourceless: 'sourceless',
};

/** @param {unknown} value */
const isText = (value) => typeof value === 'string';

/**
 * @param {string} key
 * @param {boolean} holds
 * @param {string} kind
 */
function expect(key, holds, kind) {
  if (!holds) throw new TypeError(`exec() option "${key}" must be ${kind}`);
}

/**
 * @param {import('./index.js').PkgExecOptions} options
 * @returns {{ args: string[], hooks: import('./hooks.js').Hooks }}
 */
function parseOptions(options) {
  if (typeof options !== 'object' || options === null) throw new TypeError('exec() takes an array of arguments or an object of options');
  const { input, preBuild, postBuild, transform, ...flags } = options;
  expect('input', isText(input) && input !== '', 'the path of a script, a package.json or its folder');
  for (const [key, hook] of Object.entries({ preBuild, postBuild })) {
    const usable = hook === undefined || typeof hook === 'function' || (isText(hook) && hook.trim() !== '');
    expect(key, usable, 'a shell command or a function');
  }
  expect('transform', transform === undefined || typeof transform === 'function', 'a function');
  const args = Object.entries(flags).flatMap(([key, value]) => (value === undefined ? [] : flag(key, value)));
  // After the flags and "--", the input can't be taken for a command or a flag.
  return { args: [...args, '--', input], hooks: { preBuild, postBuild, transform } };
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {string[]}
 */
function flag(key, value) {
  if (Object.hasOwn(SWITCHES, key)) {
    expect(key, typeof value === 'boolean', 'a boolean');
    return [`--${value ? '' : 'no-'}${SWITCHES[key]}`];
  }
  if (Object.hasOwn(TEXTS, key)) {
    expect(key, isText(value), 'a string');
    return [`--${TEXTS[key]}=${value}`];
  }
  if (Object.hasOwn(LISTS, key)) {
    const items = [value].flat();
    expect(key, items.every(isText), 'a string or an array of strings');
    return items.length ? [`--${LISTS[key]}=${items.join(',')}`] : [];
  }
  console.warn(`warning: exec() has no option "${key}", and ignores it`);
  return [];
}

module.exports = { parseOptions };

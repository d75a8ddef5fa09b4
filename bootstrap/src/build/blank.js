// What ships in place of a source under --sourceless. V8 wants a text of the same length. Its line
// breaks stay, for stack traces, and so does a `#!` line. A last line tells Node's loaders what they would learn from the source.
'use strict';

const { getBuiltinModule } = /** @type {any} */ (process);
const NOTICE = '\nthrow new Error("This file was built with --sourceless, and runs only from its bytecode.");';

/**
 * @param {string} source
 * @returns {[names: Iterable<string>, reexports: string[]]} what an `import` of it finds
 */
function commonJsExports(source) {
  const lexer = getBuiltinModule('internal/deps/cjs-module-lexer/lexer');
  try {
    if (lexer === undefined) return host.internalBinding('cjs_lexer').parse(source);
    const { exports, reexports } = lexer.parse(source);
    return [exports, reexports];
  } catch {
    return [[], []];
  }
}

/** @param {string} source */
function exportHints(source) {
  const [names, reexports] = commonJsExports(source);
  const spreads = reexports.map((specifier) => `...require(${JSON.stringify(specifier)})`);
  return `module.exports = {${spreads.join()}};${[...names].map((name) => `exports[${JSON.stringify(name)}] = 0;`).join('')}`;
}

/**
 * To word a TypeError, V8 parses the function's text again. If that is a class's initializer, it crashes
 * unless it finds a field there, a static one where due. So the filler reads as fields from any place
 * on, and ships inside a comment. `class` stays too, for code that tells classes from functions.
 * @param {string} code
 */
const filler = (code) =>
  code.replace(/\b(?:class(?=[\s{])|static(?=\s*[^\s=;(}]))\W|[^\n]/g, (text) =>
    text.length === 1 ? '_' : text.replace(/[^\w\n]$/, ' '),
  );

/**
 * @param {string} source
 * @param {'commonjs' | 'module'} format
 * @param {string} name
 * @returns {{ code: string, blank: string }} two texts of one length: to compile, and to ship
 */
module.exports = function blankOut(source, format, name) {
  const script = /\.[cm]?ts$/.test(name) ? require('node:module').stripTypeScriptTypes(source) : source;
  // V8 would keep these comments' addresses, and an inline map holds the source.
  const code = script.replace(/(?<=\/\/[#@] *source)(?=(Mapping)?URL=).*/g, (rest) => ' '.repeat(rest.length));
  const lastLine = NOTICE + (format === 'module' ? 'export {};' : exportHints(code));
  const shebang = /^#!.*\r?\n?/.exec(code)?.[0] ?? '';
  const body = code.slice(shebang.length);
  const blank = `${shebang}/*${filler(body)}\n*/${lastLine}`;
  return { code: `${shebang}  ${body}\n`.padEnd(blank.length), blank };
};

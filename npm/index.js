// pkg's JavaScript API.
const { serveHooks } = require('./hooks.js');
const { launch } = require('./launch.js');
const { parseOptions } = require('./options.js');

/** The start of an error, on either command line. */
const ERROR = /^(?:> Error!|error\b:?) ?/m;

/**
 * @param {string[] | import('./index.js').PkgExecOptions} request
 * @returns {Promise<void>}
 */
async function exec(request) {
  const { args, hooks } = Array.isArray(request) ? { args: request, hooks: {} } : parseOptions(request);
  const server = await serveHooks(hooks);
  let printed = '';
  /** @param {import('node:child_process').ChildProcess} child */
  const relay = (child) => {
    for (const stream of /** @type {const} */ (['stdout', 'stderr'])) {
      child[stream]?.setEncoding('utf8').on('data', (text) => {
        printed += text;
        process[stream].write(text);
      });
    }
  };
  try {
    const { code, signal } = await launch(args, { stdio: ['inherit', 'pipe', 'pipe'], env: server.env }, relay);
    if (code !== 0) {
      const message = printed.split(ERROR).slice(1).join('').trim() || `jpkg ended with ${signal ?? `exit code ${code}`}`;
      throw Object.assign(new Error(message, { cause: server.thrown[0] }), { exitCode: code });
    }
  } finally {
    server.close();
  }
}

exports.exec = exec;

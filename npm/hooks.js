// The hooks of exec() are closures of the calling process, so jpkg reaches them over a private socket.
// hook-client.js is the other end.
const { randomUUID } = require('node:crypto');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const { buffer } = require('node:stream/consumers');

/** @typedef {Pick<import('./index.js').PkgExecOptions, 'preBuild' | 'postBuild' | 'transform'>} Hooks */

/**
 * @param {Hooks} hooks
 * @returns {Promise<{ env: NodeJS.ProcessEnv, thrown: unknown[], close: () => void }>} `env` leads jpkg to the hooks
 */
async function serveHooks(hooks) {
  /** @type {unknown[]} */
  const thrown = [];
  const given = Object.entries(hooks).filter(([, hook]) => hook !== undefined);
  if (given.length === 0) return { env: { JPKG_HOOKS_MODULE: undefined }, thrown, close() {} };

  const server = http.createServer(async (request, response) => {
    try {
      const url = new URL(String(request.url), 'http://hooks');
      const result = await call(hooks, url.pathname.slice(1), String(url.searchParams.get('file')), await buffer(request));
      response.writeHead(result === undefined ? 204 : 200).end(result);
    } catch (error) {
      thrown.push(error);
      response.writeHead(500).end(error instanceof Error ? error.message : String(error));
    }
  });
  server.keepAliveTimeout = 0;
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'jpkg-'));
  const socketPath = process.platform === 'win32' ? `\\\\.\\pipe\\jpkg-${randomUUID()}` : path.join(folder, 'hooks');
  await once(server.listen(socketPath), 'listening');

  const commands = Object.fromEntries(given.map(([name, hook]) => [name, typeof hook === 'string' ? hook : null]));
  return {
    env: { JPKG_HOOKS_MODULE: require.resolve('./hook-client.js'), JPKG_HOOKS: JSON.stringify({ socketPath, commands }) },
    thrown,
    close() {
      server.close().closeAllConnections();
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}

/**
 * @param {Hooks} hooks
 * @param {string} name
 * @param {string} file
 * @param {Buffer} contents
 * @returns {Promise<string | Buffer | undefined>}
 */
async function call({ preBuild, postBuild, transform }, name, file, contents) {
  if (name === 'preBuild' && typeof preBuild === 'function') await preBuild();
  if (name === 'postBuild' && typeof postBuild === 'function') await postBuild(file);
  const result = name === 'transform' ? await transform?.(file, contents) : undefined;
  if (result === undefined || typeof result === 'string' || Buffer.isBuffer(result)) return result ?? undefined;
  throw new TypeError(`it returned ${result === null ? 'null' : typeof result}, not a string, a Buffer or undefined`);
}

module.exports = { serveHooks };

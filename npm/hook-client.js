// The configuration that jpkg loads for exec(): hooks that call those of the calling process. See hooks.js.
const { once } = require('node:events');
const http = require('node:http');
const { buffer } = require('node:stream/consumers');

/** @type {{ socketPath: string, commands: Record<string, string | null> }} */
const { socketPath, commands } = JSON.parse(String(process.env.JPKG_HOOKS));

/** @param {string} name */
function remote(name) {
  return async (file = '', /** @type {Buffer | undefined} */ contents) => {
    const request = http.request({ socketPath, method: 'POST', path: `/${name}?${new URLSearchParams({ file })}` });
    const [response] = await once(request.end(contents), 'response');
    const body = await buffer(response);
    if (response.statusCode === 500) throw new Error(body.toString());
    return response.statusCode === 204 ? undefined : body;
  };
}

module.exports = Object.fromEntries(Object.entries(commands).map(([name, command]) => [name, command ?? remote(name)]));

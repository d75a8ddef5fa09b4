// Serves a folder on the loopback address, and writes its port into that folder.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const folder = process.argv[2];
const server = http.createServer((request, response) =>
  fs.readFile(path.join(folder, path.normalize(`${request.url}`)), (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes)),
);
server.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  fs.writeFileSync(path.join(folder, 'draft'), `${port}`);
  fs.renameSync(path.join(folder, 'draft'), path.join(folder, 'port'));
});

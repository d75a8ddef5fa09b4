// Serves a packed page, and keeps its count in the folder that it is started in.
const fs = require('node:fs');
const http = require('node:http');

const { HOST = '127.0.0.1', PORT } = process.env;
const page = fs.readFileSync('public/index.html', 'utf8');
let visits = fs.existsSync('visits.txt') ? Number(fs.readFileSync('visits.txt', 'utf8')) : 0;

http
  .createServer((request, response) => {
    if (request.url !== '/') return response.writeHead(404).end();
    fs.writeFileSync('visits.txt', `${++visits}\n`);
    return response.writeHead(200, { 'content-type': 'text/html' }).end(page.replace('{visits}', `${visits}`));
  })
  .listen(Number(PORT), HOST, () => console.log(`Listening on http://${HOST}:${PORT}`));

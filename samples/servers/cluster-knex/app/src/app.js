const fs = require('node:fs');
const v8 = require('node:v8');
const express = require('express');

const LOG_FOLDER = process.env.LOG_FOLDER || 'var';

module.exports = (knex, workers) => {
  fs.mkdirSync(LOG_FOLDER, { recursive: true });
  const app = express().set('view engine', 'pug').use(express.static('public'));
  app.use((req, res, next) => fs.appendFile(`${LOG_FOLDER}/requests.txt`, `${req.url}\n`, next));
  app.get('/', async (req, res) => res.render('index', { trees: await knex('trees') }));
  app.post('/trees/:name', async (req, res) => res.status(201).json(await knex('trees').insert({ name: req.params.name })));
  app.get('/setup', (req, res) => {
    const isLimited = v8.getHeapStatistics().heap_size_limit < 600 * 2 ** 20;
    res.send(`${workers} workers, pool ${process.env.POOL}, ${isLimited ? 300 : 'unlimited'}`);
  });
  return app;
};

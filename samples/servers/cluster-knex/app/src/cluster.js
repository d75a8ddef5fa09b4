const cluster = require('node:cluster');
const { parseArgs } = require('node:util');
const knex = require('knex')(require('../knexfile'));

const { workers } = parseArgs({ options: { workers: { type: 'string' } } }).values;
if (cluster.isPrimary) {
  knex.migrate.latest().then(() => Array.from({ length: workers }, () => cluster.fork()));
} else {
  require('./app')(knex, workers).listen(process.env.PORT, process.env.HOST);
}

module.exports = {
  client: 'better-sqlite3',
  connection: { filename: './db/forest.sqlite3' },
  migrations: { directory: './db/migrations' },
  useNullAsDefault: true,
};

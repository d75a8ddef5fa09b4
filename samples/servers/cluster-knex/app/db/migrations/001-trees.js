exports.up = async (knex) => {
  await knex.schema.createTable('trees', (table) => table.string('name'));
  await knex('trees').insert({ name: 'Oak' });
};
exports.down = (knex) => knex.schema.dropTable('trees');

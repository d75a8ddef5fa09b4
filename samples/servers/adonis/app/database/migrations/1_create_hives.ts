import { BaseSchema } from '@adonisjs/lucid/schema'

export default class extends BaseSchema {
  async up() {
    this.schema.createTable('hives', (table) => {
      table.increments('id')
      table.string('name')
    })
    this.defer(async (db) => {
      await db.table('hives').insert({ name: 'Clover' })
    })
  }
}

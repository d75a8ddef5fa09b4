import app from '@adonisjs/core/services/app'
import { defineConfig } from '@adonisjs/lucid'

export default defineConfig({
  connection: 'sqlite',
  connections: {
    sqlite: {
      client: 'better-sqlite3',
      connection: { filename: app.makePath('hives.sqlite3') },
      useNullAsDefault: true,
      migrations: { paths: ['database/migrations'] },
    },
  },
})

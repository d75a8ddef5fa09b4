import { Env } from '@adonisjs/core/env'

export default await Env.create(new URL('../', import.meta.url), { APP_KEY: Env.schema.string() })

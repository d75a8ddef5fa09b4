import type { HttpContext } from '@adonisjs/core/http'
import Hive from '#models/hive'

export default class HivesController {
  index() {
    return Hive.query().orderBy('id')
  }

  async store({ params, response }: HttpContext) {
    response.created(await Hive.create({ name: params.name }))
  }
}

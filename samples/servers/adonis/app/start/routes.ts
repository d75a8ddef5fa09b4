import router from '@adonisjs/core/services/router'

const Hives = () => import('#controllers/hives_controller')

router.get('/hives', [Hives, 'index'])
router.post('/hives/:name', [Hives, 'store'])

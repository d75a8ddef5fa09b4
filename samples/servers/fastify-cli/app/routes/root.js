module.exports = async (fastify) => fastify.get('/', async () => ({ shed: 'open' }));

export default async (fastify) => fastify.get('/:name', async (request) => fastify.shout(request.params.name));

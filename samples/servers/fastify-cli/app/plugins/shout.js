module.exports = require('fastify-plugin')(async (fastify) => fastify.decorate('shout', (text) => text.toUpperCase()));

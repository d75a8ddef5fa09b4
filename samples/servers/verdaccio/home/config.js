module.exports = {
  listen: `${process.env.HOST}:${process.env.PORT}`,
  storage: './storage',
  plugins: './plugins',
  auth: { htpasswd: { file: './htpasswd' } },
  middlewares: { teapot: { enabled: true } },
  packages: { '**': { access: '$all', publish: '$all' } },
};

module.exports = {
  mode: 'development',
  stats: 'errors-warnings',
  infrastructureLogging: { level: 'error' },
  devServer: {
    host: '127.0.0.1',
    port: 'auto',
    async onListening({ server }) {
      const response = await fetch(`http://127.0.0.1:${server.address().port}/main.js`);
      const bundle = await response.text();
      console.log(response.status, bundle.includes('served fresh'), bundle.includes('WebSocket'));
      process.exit();
    },
  },
};

// The home has no node_modules, so this package must come from the executable.
const { API_ERROR } = require('@verdaccio/core');

module.exports = () => ({
  register_middlewares(app) {
    app.get('/-/teapot', (request, response) => response.send(`tea: ${API_ERROR.NO_PACKAGE}`));
  },
});

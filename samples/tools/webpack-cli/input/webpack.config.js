const fromTool = require('module').createRequire(process.argv[1]);

module.exports = {
  mode: 'production',
  stats: 'errors-warnings',
  optimization: { moduleIds: 'natural', concatenateModules: false },
  module: { rules: [{ test: /\.css$/, loader: fromTool.resolve('css-loader'), options: { exportType: 'string' } }] },
};

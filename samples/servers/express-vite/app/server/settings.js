const path = require('path');

const root = path.resolve(__dirname, '..');
module.exports = { inProject: (...names) => path.join(root, ...names), photos: path.join(__dirname, 'photos') };

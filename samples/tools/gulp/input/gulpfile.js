const { src, dest } = require('./local.js');

exports.default = () => src('src/*.txt').pipe(dest('dist'));

// The command insists on a gulp in the working folder. This one is the command's own.
module.exports = require.main.require('gulp');

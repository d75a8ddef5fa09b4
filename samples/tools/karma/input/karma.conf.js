function Plain() {
  this.onSpecComplete = (browser, result) => console.log(result.description, result.success);
}

module.exports = (config) =>
  config.set({
    plugins: ['karma-*', { 'reporter:plain': ['type', Plain] }],
    frameworks: ['jasmine'],
    browsers: ['jsdom'],
    reporters: ['plain'],
    files: ['page.spec.js'],
    hostname: '127.0.0.1',
    listenAddress: '127.0.0.1',
    logLevel: config.LOG_ERROR,
    singleRun: true,
  });

// A preload in the user's NODE_OPTIONS has called `module.register`, so the thread for loader hooks started before
// the bootstrap could reach it. The bootstrap gets there as one more module of hooks, which exports none.
'use strict';

const { internal } = require('../internals.js');
const { bootstrapFor } = require('./start-worker.js');

const source = `export const initialize = (descriptors) => ${bootstrapFor({ script: { filename: '', doEval: 'running' } }, 'descriptors')}`;
internal('modules/esm/loader')
  .getOrInitializeCascadedLoader()
  .register(`data:text/javascript,${encodeURIComponent(source)}`, 'data:', require('../fs/descriptors.js').table);

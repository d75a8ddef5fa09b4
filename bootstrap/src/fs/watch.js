// Packed files never change, so a watcher of one watches the executable and reports nothing.
'use strict';

const mount = require('../mount.js');
const { wrap } = require('../internals.js');
const textOf = require('./path-text.js');

const { FSEvent } = host.internalBinding('fs_event_wrap');
const { StatWatcher } = host.internalBinding('fs');

for (const Watcher of [FSEvent, StatWatcher]) {
  wrap(
    Watcher.prototype,
    'start',
    (start) =>
      function (file, ...rest) {
        const found = mount.locate(textOf(file));
        if (typeof found === 'number' && Watcher === FSEvent) return found;
        if (typeof found !== 'object') return start.call(this, typeof found === 'string' ? found : file, ...rest);
        this.onchange = () => {};
        return start.call(this, process.execPath, ...rest);
      },
  );
}

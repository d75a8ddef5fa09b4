// Packed files never change, so a watcher of one watches the executable and reports nothing.
'use strict';

const mount = require('../mount.js');
const { originals, wrap } = require('../internals.js');
const textOf = require('./path-text.js');

const { FSEvent } = host.internalBinding('fs_event_wrap');
const { StatWatcher } = host.internalBinding('fs');

originals.watch = FSEvent.prototype.start;
[FSEvent, StatWatcher].forEach((Watcher) => {
  wrap(
    Watcher.prototype,
    'start',
    (start) =>
      function (file, ...rest) {
        const found = mount.locate(textOf(file));
        if (typeof found === 'number' && Watcher === FSEvent) return found;
        const watch = (/** @type {unknown} */ place) => Reflect.apply(start, this, [place].concat(rest));
        if (typeof found !== 'object') return watch(typeof found === 'string' ? found : file);
        const counterpart = mount.home && require('../home/watch.js')(textOf(file), this);
        if (counterpart !== undefined) return watch(counterpart);
        this.onchange = () => {};
        return watch(process.execPath);
      },
  );
});

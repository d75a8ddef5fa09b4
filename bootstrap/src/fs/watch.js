// What is watched gets its copy first. Where none can be made nothing changes, so the executable is watched instead.
'use strict';

const attempt = require('../attempt.js');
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
        const named = textOf(file);
        const found =
          attempt(() => mount.prepare(named, { follow: true, depth: 1, creates: Watcher !== FSEvent })) ??
          mount.locate(named);
        if (typeof found === 'number' && Watcher === FSEvent) return found;
        const watch = (/** @type {unknown} */ place) => Reflect.apply(start, this, [place].concat(rest));
        if (typeof found !== 'object') return watch(typeof found === 'string' ? found : file);
        this.onchange = () => {};
        return watch(process.execPath);
      },
  );
});

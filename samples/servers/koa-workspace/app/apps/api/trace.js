globalThis.tracing = 'traced';

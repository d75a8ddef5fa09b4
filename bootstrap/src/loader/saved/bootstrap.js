// The first module of an executable that has no code cache. It loads the rest of the bootstrap from
// the saved code, so it and what it requires are compiled at every start, and must stay small.
'use strict';

const saved = require('./store.js');

const { compile } = host;
const { getAsset } = host.internalBinding('sea');
const { crc32 } = host.internalBinding('zlib');

host.compile = (asset) => {
  // Another version of jpkg can give the same app the same folder.
  const key = `${asset} ${crc32(new Uint8Array(getAsset(asset)), 0)}`;
  const cache = saved.take(key, () => compile(asset, undefined, true).cachedData);
  return compile(asset, cache);
};

// Under --locales: makes English the default where the machine's language was dropped. V8 settles
// its default before any script runs, so English is added to the end of each request instead.
'use strict';

const ENGLISH = 'en-US';
const config = host.internalBinding('config');
const { getCanonicalLocales } = /** @type {any} */ (Intl);

/** @param {string} tag */
const isKept = (tag) => host.manifest.locales?.includes(tag.split('-', 1)[0]);

/**
 * V8 reuses a formatter only when the locale is a string, so one is passed wherever possible.
 * @param {unknown} locales
 */
function orEnglish(locales) {
  if (locales === undefined) return ENGLISH;
  return typeof locales === 'string' && isKept(locales) ? locales : [...getCanonicalLocales(locales), ENGLISH];
}

/**
 * Under --frozen-intrinsics this does nothing, and ICU's data still gives English text.
 * @param {any} owner
 * @param {string} name of a function or class
 * @param {number} position which of its arguments holds the locales
 */
function addEnglishTo(owner, name, position = 0) {
  const complete = (/** @type {unknown[]} */ args) => Object.assign(args, { [position]: orEnglish(args[position]) });
  const value = new Proxy(owner[name], {
    apply: (target, self, args) => Reflect.apply(target, self, complete(args)),
    construct: (target, args, subclass) => Reflect.construct(target, complete(args), subclass),
  });
  if (Reflect.defineProperty(owner, name, { value }) && value.prototype) value.prototype.constructor = value;
}

function defaultToEnglish() {
  const { Intl, Temporal = {} } = /** @type {any} */ (globalThis);
  for (const name of Object.getOwnPropertyNames(Intl)) {
    if (Intl[name].supportedLocalesOf) addEnglishTo(Intl, name);
  }
  const temporal = Object.getOwnPropertyNames(Temporal).map((name) => Temporal[name]);
  for (const { prototype = {} } of [Number, BigInt, Date, String, ...temporal]) {
    for (const name of Object.getOwnPropertyNames(prototype)) {
      if (name.startsWith('toLocale')) addEnglishTo(prototype, name);
    }
  }
  addEnglishTo(String.prototype, 'localeCompare', 1);
  // For navigator.language.
  config.getDefaultLocale = () => ENGLISH;
}

if (!isKept(config.getDefaultLocale())) defaultToEnglish();

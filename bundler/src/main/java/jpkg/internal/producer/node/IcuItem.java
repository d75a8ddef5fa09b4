package jpkg.internal.producer.node;

import java.util.regex.Pattern;

/**
 * What the name of an item of ICU's data says about it.
 *
 * @param folder such as {@code coll/}, or empty
 * @param locale such as {@code de_CH}, or empty if the item is no locale's
 */
record IcuItem(String name, String folder, String locale) {
  private static final Pattern LOCALE_BUNDLE =
      Pattern.compile("([a-z]{2,3}(?:_(?:[A-Z0-9_]\\w*)?)?)\\.res");

  /**
   * What no JavaScript can reach: transliteration, characters' names, spoof checks, StringPrep,
   * line breaking, and the larger of the encodings for which {@code TextDecoder} has no label.
   */
  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "translit/.*|unames\\.icu|confusables\\.cfu|.*\\.spp|brkitr/line.*\\.brk"
              + "|(euc-tw-|cns-11643-|iso-ir-165|icu-internal-|lmb-excp"
              + "|ibm-(930|933|935|937|939|964|1364|1371|1388|1390|1399|16684)_).*\\.cnv");

  static IcuItem named(String name) {
    int slash = name.indexOf('/') + 1;
    var bundle = LOCALE_BUNDLE.matcher(name.substring(slash));
    return new IcuItem(name, name.substring(0, slash), bundle.matches() ? bundle.group(1) : "");
  }

  static String languageOf(String locale) {
    int end = locale.indexOf('_');
    return end < 0 ? locale : locale.substring(0, end);
  }

  String language() {
    return languageOf(locale);
  }

  boolean isUnreachable() {
    return UNREACHABLE.matcher(name).matches();
  }

  /** Any language can ask for Chinese or Japanese numerals, whose rules are with those two. */
  boolean servesEveryLanguage() {
    return locale.isEmpty()
        || folder.equals("brkitr/")
        || (folder.equals("rbnf/") && (language().equals("ja") || language().equals("zh")));
  }

  /** Whether ICU's search for a locale can end here: a language, alone or with a script. */
  boolean isRegionless() {
    int scriptLength = "_Hant".length();
    return locale.equals(language()) || locale.length() == language().length() + scriptLength;
  }

  boolean isIndex() {
    return name.equals(folder + "res_index.res");
  }
}

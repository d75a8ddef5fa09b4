package jpkg.internal.producer.node;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.IcuBundle;
import jpkg.internal.format.IcuTable;
import jpkg.internal.format.Struct;

/** The languages in a Node's ICU data, and which items each one needs. */
final class LocaleData {
  static final String ENGLISH = "en";

  private final IcuTable table;
  private final List<IcuItem> items = new ArrayList<>();

  LocaleData(BinaryFile node, long header) throws IOException {
    table = new IcuTable(node, header);
    for (var name : table.items().keySet()) {
      items.add(IcuItem.named(name));
    }
  }

  IcuTable table() {
    return table;
  }

  /** Every locale, as ICU spells it. */
  List<String> locales() {
    var locales = new ArrayList<String>();
    for (var item : items) {
      if (item.folder().isEmpty() && !item.locale().isEmpty()) {
        locales.add(item.locale());
      }
    }
    return locales;
  }

  /** These languages and English, those that they inherit from, and their other names. */
  SortedSet<String> withRelatives(Collection<String> languages) throws FormatException {
    var kept = new TreeSet<>(languages);
    kept.add(ENGLISH);
    for (int known = 0; known < kept.size(); ) {
      known = kept.size();
      for (var item : items) {
        if (kept.contains(item.language())) {
          String parent = linkedLanguage(bundle(item));
          if (!parent.equals("root")) {
            kept.add(parent);
          }
        } else if (item.name().equals(item.language() + ".res")) {
          var bundle = bundle(item);
          if (bundle.holdsOnlyALink() && kept.contains(linkedLanguage(bundle))) {
            kept.add(item.language());
          }
        }
      }
    }
    return kept;
  }

  /**
   * The items for these languages. ICU's lists name no others, so {@code Intl} knows that it lacks
   * them. Each becomes an alias of English, for when it is the machine's own.
   */
  SortedMap<String, Struct> itemsFor(Set<String> languages) throws FormatException {
    var kept = new TreeMap<String, Struct>();
    var english = IcuBundle.aliasOf(ENGLISH);
    for (var item : items) {
      if (item.isUnreachable()) {
        continue;
      }
      if (item.isIndex()) {
        kept.put(
            item.name(),
            bundle(item).listing(locale -> languages.contains(IcuItem.languageOf(locale))));
      } else if (item.servesEveryLanguage() || languages.contains(item.language())) {
        kept.put(item.name(), table.items().get(item.name()));
      } else if (item.isRegionless()) {
        kept.put(item.name(), english);
      }
    }
    return kept;
  }

  private static String linkedLanguage(IcuBundle bundle) throws FormatException {
    return IcuItem.languageOf(bundle.link().orElse("root"));
  }

  private IcuBundle bundle(IcuItem item) throws FormatException {
    var all = table.items();
    return new IcuBundle(
        Objects.requireNonNull(all.get(item.name())), all.get(item.folder() + "pool.res"));
  }
}

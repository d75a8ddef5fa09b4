package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that the build reads from a script. It is lexed once, and no comment shows here, unless it
 * holds a private key.
 *
 * @param references the modules and files that it names, in order
 * @param commands the names of the programs that it may start
 * @param hooksLoader whether it changes how specifiers resolve
 * @param sharedPaths the paths that it exports or keeps in properties, by their names
 * @param strings the short ones, and such pieces of templates
 * @param optionValues the strings that are the value of a property or of a choice, or the first of
 *     an array
 * @param locatesItself whether it asks where it lies
 * @param keyLine the line of its first private key, or 0
 */
public record Script(
    List<Reference> references,
    List<Reference> commands,
    boolean hooksLoader,
    List<PathUse> paths,
    Map<String, PathUse> sharedPaths,
    Set<String> strings,
    Set<String> optionValues,
    List<LocaleName> locales,
    boolean asksForPlatform,
    boolean locatesItself,
    boolean changesFolder,
    int keyLine,
    @Nullable Unstrippable unstrippable) {

  /** No input makes it fail. */
  public static Script read(byte[] source, boolean typescript) {
    Tokens tokens = Lexer.split(source);
    var scanner = new Scanner(tokens, typescript, Timing.of(tokens));
    var paths = new PathReader(tokens);
    var words = new Words(tokens);
    return new Script(
        scanner.references(),
        CommandNames.in(tokens),
        scanner.hooksLoader(),
        paths.uses(),
        paths.shared(),
        words.strings,
        words.optionValues,
        LocaleName.in(tokens),
        words.asksForPlatform,
        words.locatesItself,
        words.changesFolder,
        PrivateKeys.lineIn(new String(source, ISO_8859_1)),
        typescript ? Unstrippable.in(tokens) : null);
  }

  /** Only its references, which is all that a walk needs of an installed script. */
  public static Script skim(byte[] source, boolean typescript) {
    var scanner = new Scanner(Lexer.split(source), typescript, token -> Timing.LATER);
    return new Script(
        scanner.references(),
        List.of(),
        false,
        List.of(),
        Map.of(),
        Set.of(),
        Set.of(),
        List.of(),
        false,
        false,
        false,
        0,
        null);
  }
}

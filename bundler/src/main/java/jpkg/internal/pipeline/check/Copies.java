package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Provenance;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;

/** Chooses the real files of which each kind of run gets copies. */
final class Copies {
  private final Subject subject;
  private final Inputs inputs;
  private final Scratch scratch;
  private final FileSet all;

  Copies(Subject subject, Inputs inputs, Scratch scratch, Map<String, String> environment)
      throws IOException {
    this.subject = subject;
    this.inputs = inputs;
    this.scratch = scratch;
    all = new FileSet(this::isLeftOut);
    addCheckout(Path.of(environment.getOrDefault("HOME", System.getProperty("user.home"))));
    addInputs();
  }

  /** A file called .git leads to a real repository, and the app's own may be huge. */
  private boolean isLeftOut(Path path) {
    return path.equals(scratch.folder())
        || path.equals(subject.executable())
        || (path.endsWith(".git") && (subject.owns(path) || !Files.isDirectory(path)));
  }

  private void addCheckout(Path usersHome) throws IOException {
    Predicate<Path> isShared =
        folder ->
            usersHome.startsWith(folder) || scratch.folder().resolveSibling("").equals(folder);
    Path root = subject.root();
    // Where the app lies among all of its user's files, only what is surely its own is copied.
    for (Path folder : List.of(root, subject.project().folder())) {
      if (!isShared.test(folder)) {
        all.addTree(folder);
      }
    }
    if (isShared.test(root)) {
      for (Provenance.File file : subject.contents().provenance().files()) {
        all.add(root.resolve(file.path()));
      }
    }
    for (Path above = root; above != null; above = above.getParent()) {
      all.addTree(above.resolve(Resolver.NODE_MODULES));
      // A workspace keeps settings for all of its packages at its top.
      if (all.add(above.resolve(PackageJson.FILE_NAME)) && !isShared.test(above)) {
        for (Path file : FileSet.childrenOf(above)) {
          all.add(file);
        }
      }
    }
  }

  private void addInputs() throws IOException {
    // A tool finds its settings in the working folder, though no argument names them.
    if (all.isSmall(inputs.folder())) {
      all.addTree(inputs.folder());
    }
    for (Path input : inputs.named()) {
      if (Files.isDirectory(input) && !all.isSmall(input.toRealPath())) {
        throw new Failure(
            Finding.error(
                    DiagnosticId.USAGE,
                    "an argument names this folder, and it is too large to copy for each run",
                    "Give the app a smaller one.")
                .at(input.toString()));
      }
      all.addTree(input);
    }
  }

  /** The checkout and the inputs, as the original of each copy. */
  SortedMap<Path, Path> forNode() {
    var sources = new TreeMap<Path, Path>();
    all.paths().forEach(file -> sources.put(scratch.copyOf(file), file));
    all.paths().forEach(file -> sources.putIfAbsent(scratch.copyOf(subject.placeOf(file)), file));
    return sources;
  }

  /** The inputs and the operator's files. */
  SortedMap<Path, Path> forExecutable(OperatorFiles operators, boolean getsWholeFolder)
      throws IOException {
    Predicate<Path> isNamed = inputs.covering();
    Path folder = inputs.folder();
    boolean startsInApp = !getsWholeFolder && subject.project().folder().startsWith(folder);
    var sources = new TreeMap<Path, Path>();
    var given = new FileSet(this::isLeftOut);
    for (Path file : all.paths()) {
      boolean isUsers =
          !subject.owns(file) || isNamed.test(file) || (!startsInApp && file.startsWith(folder));
      boolean staysOut = !isUsers && !Subject.isInstalled(file) && !subject.ships(file);
      boolean isOperators = staysOut && operators.includes(file);
      // A command doesn't look for its own files in the working folder, so that may hold the rest.
      if (isUsers || (subject.isServer() ? isOperators : staysOut && file.startsWith(folder))) {
        if (Files.isSymbolicLink(file) && subject.owns(file)) {
          given.addLink(file);
        } else {
          given.add(file);
        }
      }
      if (isOperators && !Files.isDirectory(file)) {
        homeOf(file).ifPresent(copy -> sources.put(copy, file));
      }
    }
    given.paths().forEach(file -> sources.put(scratch.copyOf(file), file));
    return sources;
  }

  /** Where the executable sees a file of the checkout, if that is another place than its own. */
  private Optional<Path> homeOf(Path file) {
    String name = subject.project().homePackage();
    if (name == null) {
      return Optional.of(subject.placeOf(file))
          .filter(Predicate.not(file::equals))
          .map(scratch::copyOf);
    }
    Path homes = Environments.dataFolder(scratch).resolve("jpkg-apps");
    return Optional.of(homes.resolve(name).resolve("app").resolve(subject.root().relativize(file)))
        .filter(copy -> copy.normalize().startsWith(homes));
  }
}

package jpkg.samples.jvm;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** An app that reports what it was given. Its first argument says what to do. */
final class Probe {
  static final List<String> HARD_ARGUMENTS =
      List.of(
          "two words",
          "",
          "it's",
          "\"quoted\"",
          "$(touch x)",
          "`id`",
          "$HOME",
          "%PATH%",
          "*",
          "@file",
          "a\\",
          "b c\\",
          "\\\"",
          "-Xmx1k",
          "--env-file=missing",
          "--");

  private static final String SOURCE =
      """
      package probe;

      import java.nio.file.*;
      import java.util.*;

      class Main {
        public static void main(String[] args) throws Exception {
          switch (args[0]) {
            case "args" -> Arrays.stream(args).skip(1).forEach(arg -> System.out.print("[" + arg + "]"));
            case "property" -> System.out.print(System.getProperty(args[1]));
            case "env" -> System.out.print(new TreeMap<>(System.getenv()));
            case "streams" -> {
              System.in.transferTo(System.out);
              System.err.print("to stderr");
              System.exit(42);
            }
            case "wait" -> {
              Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(" hook")));
              System.out.print(ProcessHandle.current().pid());
              Thread.sleep(120_000);
            }
            case "hidden" -> hidden();
            default -> throw new IllegalArgumentException(args[0]);
          }
        }

        /** No class here names a module that these need. */
        static void hidden() throws Exception {
          System.out.println(java.security.KeyPairGenerator.getInstance("EC").generateKeyPair().getPublic().getAlgorithm());
          System.out.println(javax.net.ssl.SSLContext.getDefault().getProtocol());
          System.out.println(Arrays.toString(java.security.Security.getProviders()));
          System.out.println(Arrays.toString("A".getBytes("IBM1047")) + java.nio.charset.Charset.availableCharsets().size());
          System.out.println(String.format(Locale.GERMANY, "%,.2f %tA", 1234.5, java.time.LocalDate.of(2020, 2, 3)));
          System.out.println(java.util.random.RandomGenerator.of("L64X128MixRandom").isDeprecated());
          Path zip = Files.createTempDirectory(Path.of(""), "zip").resolve("a.zip");
          try (var files = FileSystems.newFileSystem(zip, Map.of("create", "true"))) {
            System.out.println(Files.readString(Files.writeString(files.getPath("a"), "zipped")));
          }
          for (String name : "java.sql.Driver sun.misc.Unsafe javax.xml.XMLConstants".split(" ")) {
            System.out.println(Class.forName(name));
          }
        }
      }
      """;

  private Probe() {}

  static Jar jar() throws IOException {
    return Jar.with("Main-Class: probe.Main").classes(Jar.compile(SOURCE), "");
  }

  static String echoOf(List<String> arguments) {
    return arguments.stream().map(each -> "[" + each + "]").collect(Collectors.joining());
  }
}

package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.vfs.Content;

/**
 * The user that an image runs as.
 *
 * @param files what the base lacks for it: lines in /etc/passwd and /etc/group, and the home
 */
record ImageUser(String home, List<Packed> files) {
  /** The number, name and home that distroless images give their user and its group. */
  static final int ID = 65532;

  private static final String NAME = "nonroot";
  private static final String HOME = "/home/" + NAME;
  private static final int HOME_FIELD = 5;

  static ImageUser in(ImageFiles base) throws IOException {
    var files = new ArrayList<Packed>();
    var groups = Table.read(base, "etc/group", "root:x:0:");
    if (groups.ownRow() < 0) {
      groups.rows().add(groups.freeName() + ":x:" + ID + ":");
      files.add(groups.file());
    }

    var users = Table.read(base, "etc/passwd", "root:x:0:0:root:/root:/sbin/nologin");
    String name = users.freeName();
    if (users.ownRow() >= 0) {
      String[] fields = users.rows().remove(users.ownRow()).split(":", -1);
      String home = fields.length > HOME_FIELD ? Tars.normalize(fields[HOME_FIELD]) : "";
      if (!home.isEmpty() && base.isFolder(home)) {
        return new ImageUser("/" + home, files);
      }
      // A home such as /nonexistent is no use to an app, so only the name stays.
      name = fields[0];
    }
    users.rows().add(name + ":x:" + ID + ":" + ID + "::" + HOME + ":/sbin/nologin");
    files.add(users.file());
    files.add(Packed.folder(base.realPath(HOME.substring(1)), ID));
    return new ImageUser(HOME, files);
  }

  /** Both files have rows that start with a name, a password and a number. */
  private record Table(String path, List<String> rows) {
    static Table read(ImageFiles base, String path, String otherwise) throws IOException {
      String text = base.read(path).map(bytes -> new String(bytes, ISO_8859_1)).orElse(otherwise);
      return new Table(base.realPath(path), new ArrayList<>(text.lines().toList()));
    }

    int ownRow() {
      for (int i = 0; i < rows.size(); i++) {
        if (rows.get(i).matches("[^#:]+:[^:]*:" + ID + ":.*")) {
          return i;
        }
      }
      return -1;
    }

    String freeName() {
      return rows.stream().anyMatch(row -> row.startsWith(NAME + ":")) ? NAME + ID : NAME;
    }

    Packed file() {
      return Packed.file(path, Content.of((String.join("\n", rows) + "\n").getBytes(ISO_8859_1)));
    }
  }
}

package jpkg.samples.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Txtar;

/**
 * A throwaway system for dpkg. It has no shell, so packages' scripts run outside it, on DPKG_ROOT.
 */
record DebianRoot(Path folder) {
  static DebianRoot in(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("var/lib/dpkg/updates"));
    return new DebianRoot(
        Txtar.write(
            folder,
            """
            -- var/lib/dpkg/status --
            -- etc/passwd --
            root:x:0:0::/root:/bin/sh
            -- etc/group --
            root:x:0:
            -- usr/lib/systemd/system/sysinit.target --
            [Unit]
            """));
  }

  /** It holds no C library, so dependencies are only warned of. */
  Result dpkg(Object... args) throws IOException {
    return Command.of("dpkg", "--root=" + folder, "--log=" + folder.resolve("dpkg.log"))
        .args("--force-depends", "--force-script-chrootless", args)
        .run()
        .succeeded();
  }

  Path resolve(String path) {
    return folder.resolve(path);
  }
}

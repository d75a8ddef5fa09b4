package jpkg.internal.model;

import java.util.List;

/**
 * The entitlements that a bare macOS executable can have. With most others, such as the sandbox's
 * or those that need a provisioning profile, it would not start.
 */
public final class Entitlement {
  private static final String PREFIX = "com.apple.security.";

  public static final String JIT = PREFIX + "cs.allow-jit";
  public static final String UNSIGNED_MEMORY = PREFIX + "cs.allow-unsigned-executable-memory";

  /** Without it, a process loads only libraries that Apple or its own team has signed. */
  public static final String ANY_LIBRARY = PREFIX + "cs.disable-library-validation";

  public static final String DEBUGGABLE = PREFIX + "get-task-allow";

  /** In the order in which stock Node has its own. */
  public static final List<String> ALL =
      List.of(
          JIT,
          UNSIGNED_MEMORY,
          PREFIX + "cs.disable-executable-page-protection",
          PREFIX + "cs.allow-dyld-environment-variables",
          ANY_LIBRARY,
          DEBUGGABLE,
          PREFIX + "cs.debugger",
          PREFIX + "automation.apple-events",
          PREFIX + "device.audio-input",
          PREFIX + "device.camera",
          PREFIX + "personal-information.addressbook",
          PREFIX + "personal-information.calendars",
          PREFIX + "personal-information.location",
          PREFIX + "personal-information.photos-library",
          PREFIX + "hypervisor",
          PREFIX + "virtualization");

  private Entitlement() {}
}

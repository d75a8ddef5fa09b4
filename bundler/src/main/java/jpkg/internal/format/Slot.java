package jpkg.internal.format;

/**
 * The names under which a program looks for its payload.
 *
 * @param name of the ELF note and the PE resource, and, after two underscores, the Mach-O section
 * @param segment of the Mach-O segment
 */
public record Slot(String name, String segment) {}

package jpkg.internal.format;

import java.util.List;
import jpkg.internal.fetch.Platform;

/**
 * What the header of a program, library or addon says of where it can run.
 *
 * @param platforms empty when it is for none that jpkg knows; several for a universal Mach-O file,
 *     and for an ELF file that needs no C library
 * @param libraries those that it links, unless it is for Windows or universal
 */
public record BinaryHeader(List<Platform> platforms, List<String> libraries) {
  static final BinaryHeader FOREIGN = new BinaryHeader(List.of(), List.of());
}

package jpkg.internal.fetch;

import org.jspecify.annotations.Nullable;

/** The SHA-256 of each pinned release's binaries, taken from the npm packages that hold them. */
final class Pins {
  private Pins() {}

  static @Nullable String sha256(Target target) {
    return switch (target.toString()) {
      case "node22.23.3-macos-arm64" ->
          "68f4d07ca49e0500cc135c7e0a445093e228e42e126ac22306d045f0a8c2636b";
      case "node22.23.3-macos-x64" ->
          "fdb8d4da9332c2c99c3b2ae4bad4672bfef225ecd603e656cd1378b3644583a2";
      case "node22.23.3-linux-arm64" ->
          "d09e299258c24f7cdf6f5d5ec185e3a56512b27a697113735dac909f1cac7b8d";
      case "node22.23.3-linux-x64" ->
          "fde6a4bf8d0562f7751d1a2d6cb9b417c4cfe107bbcb0aa3e9a24e125e348f48";
      case "node22.23.3-win-x64" ->
          "9c9245166b4a8e182e0b797da9c20136117ff24368eaff1fec8343a123c8db0e";
      case "node24.18.1-macos-arm64" ->
          "f480e325ee0ca9cb9eef00b5ca6057a2a104807a1b073f1bc373a55c67facff5";
      case "node24.18.1-macos-x64" ->
          "cd7598be0b10583df334b3720d648cc2a22e650b122e6172c226964260138640";
      case "node24.18.1-linux-arm64" ->
          "a990a8ae388fc285ddbce280e63fca48cfd7695f632b66aec6ed581566eace99";
      case "node24.18.1-linux-x64" ->
          "f3432a45b03b2da0d270095fdd8813dc34cbea73f5fc8b18c7a384b7cf9b333a";
      case "node24.18.1-win-x64" ->
          "ac51903c4c111815d52280b1fdcc8da067cbb37e2fe1a765097b85c3292c8582";
      case "node26.10.0-macos-arm64" ->
          "56d28b39a8048f0cd1af7ad7e09f6cbe1c04439b6dfeb6c8d9090c082af60861";
      case "node26.10.0-macos-x64" ->
          "083775c8c778a1ab7aee1c9971ba2dac29032b5f60da9db9a2b8e9d050544c31";
      case "node26.10.0-linux-arm64" ->
          "71b004f18a82f3ea8f26109798564a12e5e4c7989a4c35b93851830b5815dd03";
      case "node26.10.0-linux-x64" ->
          "ab9c8eecf9f82d6693cdc3accced17034065c8d96213b0aa76a7e803d20ae1da";
      case "node26.10.0-win-x64" ->
          "cea6ac365f9bb9586dafd2084d996e092e7d3e7d07ab52d1f76bf53d1fca9bc4";
      default -> null;
    };
  }
}

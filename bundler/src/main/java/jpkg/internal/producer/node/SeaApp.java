package jpkg.internal.producer.node;

import java.util.List;
import java.util.Map;
import jpkg.internal.vfs.Content;

/**
 * What a stock Node is to run.
 *
 * @param main a CommonJS script that can require only Node's built-in modules
 * @param assets small data for that script; the keys {@code seal} and {@code pack0000} and so on
 *     are taken
 * @param backpackDigest stands for the backpack in the seal, so that it is not hashed again
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SeaApp(
    String main,
    List<String> execArgv,
    Map<String, byte[]> assets,
    Content backpack,
    byte[] backpackDigest) {}

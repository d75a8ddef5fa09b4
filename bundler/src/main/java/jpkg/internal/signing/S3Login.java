package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.HttpRequest;

/** Signs an upload to Amazon S3, where the notary takes its files, with Signature Version 4. */
final class S3Login {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final String ALGORITHM = "AWS4-HMAC-SHA256";

  private final String region;
  private final String keyId;
  private final String secret;

  S3Login(String region, String keyId, String secret) {
    this.region = region;
    this.keyId = keyId;
    this.secret = secret;
  }

  /** An object's name as its address must spell it. */
  static String escape(String object) {
    return URLEncoder.encode(object, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~")
        .replace("%2F", "/");
  }

  /** {@code more} are further headers, in lower case. */
  HttpRequest put(URI url, Path file, Map<String, String> more, Instant now) throws IOException {
    String time = TIME.format(now);
    String sha256 = Digests.sha256(file);
    var headers = new TreeMap<>(more);
    headers.put("host", url.getRawAuthority());
    headers.put("x-amz-content-sha256", sha256);
    headers.put("x-amz-date", time);
    String names = String.join(";", headers.keySet());
    String lines =
        headers.entrySet().stream()
            .map(header -> header.getKey() + ":" + header.getValue() + "\n")
            .collect(joining());
    String canonical = String.join("\n", "PUT", url.getRawPath(), "", lines, names, sha256);

    List<String> scope = List.of(time.substring(0, 8), region, "s3", "aws4_request");
    byte[] key = ("AWS4" + secret).getBytes(UTF_8);
    for (String part : scope) {
      key = hmac(key, part);
    }
    String credential = String.join("/", scope);
    String digest =
        HexFormat.of().formatHex(Digests.startSha256().digest(canonical.getBytes(UTF_8)));
    String signature =
        HexFormat.of().formatHex(hmac(key, String.join("\n", ALGORITHM, time, credential, digest)));
    return new HttpRequest("PUT", url, headers, new HttpRequest.Body.File(file))
        .authorized(
            "%s Credential=%s/%s, SignedHeaders=%s, Signature=%s"
                .formatted(ALGORITHM, keyId, credential, names, signature));
  }

  private static byte[] hmac(byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}

package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.ASN1Boolean;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.BERTags;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.DERUTF8String;

/** Entitlements that are switches, in the two forms that a signature holds them in. */
final class Entitlements {
  private static final int XML = 0xFADE7171;
  private static final int DER = 0xFADE7172;
  private static final int DER_TAG = 16;
  private static final Pattern GRANTED = Pattern.compile("<key>([^<]*)</key>\\s*<true\\s*/>");

  private Entitlements() {}

  /** The names hold nothing that XML would have to escape. */
  static byte[] asXml(List<String> names) {
    String plist =
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
        <plist version="1.0">
        <dict>
        %s</dict>
        </plist>
        """
            .formatted(
                names.stream()
                    .map(name -> "    <key>" + name + "</key>\n    <true/>\n")
                    .collect(joining()));
    return Blobs.of(XML, plist.getBytes(UTF_8));
  }

  static byte[] asDer(List<String> names) throws IOException {
    ASN1Encodable[] rows =
        names.stream()
            .sorted()
            .map(name -> sequence(new DERUTF8String(name), ASN1Boolean.TRUE))
            .toArray(ASN1Encodable[]::new);
    var dictionary = new DERTaggedObject(false, DER_TAG, sequence(rows));
    var versioned = sequence(new ASN1Integer(1), dictionary);
    return Blobs.of(
        DER, new DERTaggedObject(false, BERTags.APPLICATION, DER_TAG, versioned).getEncoded());
  }

  static List<String> inXml(Struct blob) {
    return GRANTED
        .matcher(new String(blob.toBytes(), UTF_8))
        .results()
        .map(row -> row.group(1))
        .toList();
  }

  private static DERSequence sequence(ASN1Encodable... items) {
    return new DERSequence(items);
  }
}

package jpkg.internal.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.CodeClaims;
import jpkg.internal.format.MachOSignature;
import net.jsign.DigestAlgorithm;
import net.jsign.asn1.authenticode.AuthenticodeObjectIdentifiers;
import net.jsign.pe.PEFile;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedData;
import org.jspecify.annotations.Nullable;

/**
 * How an executable is signed.
 *
 * @param signer absent if it is ad hoc, or can't be read
 * @param apples the parts that only a macOS signature has
 * @param intact whether it fits the file as that is now
 */
record Signature(@Nullable Signer signer, @Nullable MachOSignature apples, boolean intact) {
  private static final Signature UNREADABLE = new Signature(null, null, false);

  static Optional<Signature> of(Path file, String format) {
    try {
      return switch (format) {
        case "Mach-O" -> ofMachO(file);
        case "PE" -> ofPe(file);
        default -> Optional.empty();
      };
    } catch (IOException | CMSException | RuntimeException damaged) {
      // The readers of ASN.1 throw all kinds of exceptions at damaged input.
      return Optional.of(UNREADABLE);
    }
  }

  private static Optional<Signature> ofMachO(Path file) throws IOException, CMSException {
    MachOSignature found = MachOSignature.in(BinaryFile.of(file)).orElse(null);
    if (found == null) {
      return Optional.empty();
    } else if (found.cms().length == 0) {
      return Optional.of(new Signature(null, found, found.coversFile()));
    }
    var signed = new CMSSignedData(new CMSProcessableByteArray(found.directory()), found.cms());
    Signer signer = Signer.of(signed, PKCSObjectIdentifiers.id_aa_signatureTimeStampToken);
    return Optional.of(new Signature(signer, found, found.coversFile() && signer.verifies()));
  }

  private static Optional<Signature> ofPe(Path file) throws IOException, CMSException {
    try (var channel = FileChannel.open(file);
        var program = new PEFile(channel)) {
      List<CMSSignedData> all = program.getSignatures();
      if (all.isEmpty()) {
        return Optional.empty();
      }
      // jsign's own copy lacks the content.
      var signed = new CMSSignedData(all.get(0).toASN1Structure());
      var stated =
          DigestInfo.getInstance(
              ASN1Sequence.getInstance(signed.getSignedContent().getContent()).getObjectAt(1));
      byte[] actual =
          program.computeDigest(DigestAlgorithm.of(stated.getAlgorithmId().getAlgorithm()));
      Signer signer = Signer.of(signed, AuthenticodeObjectIdentifiers.SPC_RFC3161_OBJID);
      return Optional.of(
          new Signature(
              signer, null, Arrays.equals(actual, stated.getDigest()) && signer.verifies()));
    }
  }

  /** The first says what kind it is, and the others add to that. */
  List<String> lines() {
    if (!intact) {
      return List.of("broken: the file has changed since it was signed");
    } else if (signer == null) {
      return List.of("ad hoc");
    }
    var lines = new ArrayList<String>();
    lines.add("by " + signer.name());
    lines.add("issued by " + signer.issuer() + " (trust not checked)");
    lines.add(signer.timestamp() == null ? "no timestamp" : "timestamp " + signer.timestamp());
    if (apples != null) {
      CodeClaims claims = apples.claims();
      lines.add(
          "identifier "
              + claims.identifier()
              + (claims.team() == null ? "" : ", team " + claims.team()));
      lines.add(apples.hardened() ? "hardened runtime" : "no hardened runtime");
      claims.entitlements().forEach(name -> lines.add("entitled to " + name));
    }
    return lines;
  }

  JsonObject json() {
    var json = new JsonObject();
    json.addProperty("intact", intact);
    json.addProperty("adHoc", signer == null && apples != null);
    if (signer != null) {
      json.addProperty("signer", signer.name());
      json.addProperty("issuer", signer.issuer());
      json.addProperty("timestamp", Objects.toString(signer.timestamp(), null));
    }
    if (apples != null) {
      json.addProperty("identifier", apples.claims().identifier());
      json.addProperty("team", apples.claims().team());
      json.addProperty("hardenedRuntime", apples.hardened());
      var entitlements = new JsonArray();
      apples.claims().entitlements().forEach(entitlements::add);
      json.add("entitlements", entitlements);
    }
    return json;
  }
}

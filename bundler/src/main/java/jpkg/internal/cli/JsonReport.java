package jpkg.internal.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildResult;

/** Tells a script what a build did, as docs/command-line.md describes. */
final class JsonReport {
  private JsonReport() {}

  static void success(BuildResult result, PrintWriter out) throws IOException {
    JsonWriter json = begin(true, out);
    json.name("dryRun").value(result.dryRun());
    json.name("server").value(result.role() != null && result.role().isServer());
    json.name("executables").beginArray();
    for (BuildResult.Executable executable : result.executables()) {
      write(executable, json);
    }
    json.endArray();
    strings(result.releaseFiles(), json.name("releaseFiles"));
    strings(result.privateFiles().secretsLeftOut(), json.name("secretsLeftOut"));
    strings(result.privateFiles().ignoredShipped(), json.name("ignoredShipped"));
    strings(result.privateFiles().ignoredLeftOut(), json.name("ignoredLeftOut"));
    end(result.diagnostics(), json, out);
  }

  static void failure(List<Finding> diagnostics, PrintWriter out) throws IOException {
    end(diagnostics, begin(false, out), out);
  }

  private static JsonWriter begin(boolean ok, PrintWriter out) throws IOException {
    var json = new JsonWriter(out);
    json.setIndent("  ");
    return json.beginObject().name("ok").value(ok);
  }

  private static void write(BuildResult.Executable executable, JsonWriter json) throws IOException {
    json.beginObject();
    json.name("target").value(executable.target());
    json.name("path").value(executable.path().toString());
    json.name("size").value(executable.size());
    if (executable.unpackedSize() > 0) {
      json.name("unpackedSize").value(executable.unpackedSize());
    }
    json.name("runtimeSize").value(executable.runtimeSize());
    json.name("prunedFiles").value(executable.prunedFiles());
    json.name("prunedSize").value(executable.prunedSize());
    json.name("packages").beginArray();
    for (BuildResult.PackageSize each : executable.packages()) {
      json.beginObject().name("name").value(each.name()).name("own").value(each.own());
      json.name("files").value(each.files()).name("size").value(each.size()).endObject();
    }
    json.endArray().name("files").beginArray();
    for (BuildResult.PackedFile file : executable.files()) {
      json.beginObject().name("path").value(file.path()).name("size").value(file.size());
      json.name("reason").value(file.reason());
      json.name("unreferenced").value(file.unreferenced()).endObject();
    }
    json.endArray().endObject();
  }

  private static void strings(List<?> values, JsonWriter json) throws IOException {
    json.beginArray();
    for (Object value : values) {
      json.value(value.toString());
    }
    json.endArray();
  }

  private static void end(List<Finding> diagnostics, JsonWriter json, PrintWriter out)
      throws IOException {
    json.name("diagnostics").beginArray();
    for (Finding diagnostic : diagnostics) {
      json.beginObject().name("id").value(diagnostic.id().toString());
      json.name("severity").value(diagnostic.severity().name().toLowerCase(Locale.ROOT));
      json.name("file").value(diagnostic.file()).name("line").value(diagnostic.line());
      json.name("cause").value(diagnostic.cause()).name("fix").value(diagnostic.fix()).endObject();
    }
    json.endArray().endObject();
    out.println();
  }
}

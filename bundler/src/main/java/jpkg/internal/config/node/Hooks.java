package jpkg.internal.config.node;

import com.google.gson.JsonElement;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.json.Json;
import jpkg.internal.model.node.PackageRules;
import jpkg.internal.model.node.WalkHooks;
import org.jspecify.annotations.Nullable;

/** The code that a configuration runs during a build. */
public final class Hooks implements WalkHooks, AutoCloseable {
  private final Fields fields;
  private final @Nullable ConfigProcess process;
  private final HookContext context;
  private @Nullable Hooks overrides;

  Hooks(Fields fields, @Nullable ConfigProcess process, HookContext context) {
    this.fields = fields;
    this.process = process;
    this.context = context;
    for (String key : List.of("preBuild", "postBuild")) {
      JsonElement hook = fields.get(key);
      if (hook != null && Json.text(hook) == null && !ConfigProcess.isFunction(hook)) {
        throw fields.wrongType(key, "a shell command or a function");
      }
    }
    function(fields, "transform");
  }

  static @Nullable JsonElement function(Fields fields, String key) {
    JsonElement value = fields.get(key);
    if (value != null && !ConfigProcess.isFunction(value)) {
      throw fields.wrongType(key, "a function, in a JavaScript config file");
    }
    return value;
  }

  /** Lets the hooks that {@code others} has take the place of these. */
  void yieldTo(Hooks others) {
    overrides = others;
  }

  private Hooks holderOf(String key) {
    return overrides != null && overrides.fields.get(key) != null ? overrides : this;
  }

  boolean has(String key) {
    return holderOf(key).fields.get(key) != null;
  }

  void run(String key, @Nullable Path built) {
    holderOf(key).runOwn(key, built);
  }

  private void runOwn(String key, @Nullable Path built) {
    JsonElement hook = fields.get(key);
    String command = Json.text(hook);
    String file = built == null ? "" : built.toAbsolutePath().toString();
    if (command != null) {
      shell(key, command, file);
    } else if (hook != null && process != null) {
      process.ask(key, hook, file);
    }
  }

  private void shell(String key, String command, String built) {
    var variables = new HashMap<String, String>();
    List<String> words = List.of("/bin/sh", "-c", command);
    if (File.separatorChar != '/') {
      // Java would quote the command for cmd.exe wrongly, so it travels in the environment.
      variables.put("JPKG_HOOK", command);
      words = List.of("cmd.exe", "/d", "/c", "%JPKG_HOOK%");
    }
    if (!built.isEmpty()) {
      variables.put("PKG_OUTPUT", built);
    }
    String failure;
    try {
      Process shell = context.start(words, variables);
      shell.getOutputStream().close();
      shell.getInputStream().transferTo(context.output());
      context.output().flush();
      int status = shell.onExit().join().exitValue();
      if (status == 0) {
        return;
      }
      failure = "exited with " + status;
    } catch (IOException e) {
      failure = "didn't start: " + e.getMessage();
    }
    throw new Failure(
        Finding.error(
                DiagnosticId.HOOK_FAILED,
                "the " + fields.quoted(key) + " command " + failure,
                "Mend the command: " + command)
            .at(fields.file()));
  }

  @Override
  public boolean transforms() {
    return has("transform");
  }

  @Override
  public byte @Nullable [] transform(Path file, byte @Nullable [] patched) {
    String[] arguments =
        patched == null
            ? new String[] {file.toString()}
            : new String[] {file.toString(), Base64.getEncoder().encodeToString(patched)};
    Hooks holder = holderOf("transform");
    String result =
        Json.text(
            Objects.requireNonNull(holder.process)
                .ask("transform", holder.fields.get("transform"), arguments));
    return result == null ? null : Base64.getDecoder().decode(result);
  }

  @Override
  public List<Finding> log(PackageRules rules, Path packageFolder) {
    var messages = new ArrayList<Finding>();
    if (rules.log() != null && process != null) {
      for (JsonElement row :
          process.ask("log", rules.log(), packageFolder.toString()).getAsJsonArray()) {
        String text = row.getAsJsonArray().get(1).getAsString();
        boolean warns = row.getAsJsonArray().get(0).getAsString().equals("warn");
        Finding message =
            warns
                ? Finding.warning(DiagnosticId.CONFIG_LOG, text, "")
                : Finding.note(DiagnosticId.CONFIG_LOG, text, "");
        messages.add(message.naming(packageFolder.toString()));
      }
    }
    return messages;
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
    if (overrides != null) {
      overrides.close();
    }
  }
}

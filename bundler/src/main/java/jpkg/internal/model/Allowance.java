package jpkg.internal.model;

import java.util.function.Predicate;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;

/** The user's word that the warnings of one id, within a scope, are as they should be. */
public record Allowance(DiagnosticId id, Predicate<Finding> scope) {
  public static Allowance everywhere(DiagnosticId id) {
    return new Allowance(id, finding -> true);
  }

  boolean covers(Finding finding) {
    return finding.id() == id && scope.test(finding);
  }
}

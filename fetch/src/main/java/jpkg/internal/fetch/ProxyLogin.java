package jpkg.internal.fetch;

import java.util.List;
import java.util.Map;
import org.apache.hc.client5.http.auth.AuthSchemeFactory;
import org.apache.hc.client5.http.auth.Credentials;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicScheme;
import org.apache.hc.client5.http.impl.auth.BasicSchemeFactory;
import org.apache.hc.client5.http.impl.auth.DigestSchemeFactory;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.HttpResponse;

/** Logs in to an HTTP proxy: in the safest way that it offers. */
@SuppressWarnings("deprecation") // NTLM is, and yet some companies' proxies know nothing else.
final class ProxyLogin {
  private static final String NTLM = "NTLM";
  private static final Map<String, AuthSchemeFactory> SCHEMES =
      Map.of(
          NTLM,
          org.apache.hc.client5.http.impl.auth.NTLMSchemeFactory.INSTANCE,
          "Digest",
          DigestSchemeFactory.INSTANCE,
          "Basic",
          BasicSchemeFactory.INSTANCE);

  private ProxyLogin() {}

  static void answerChallenges(ProxyServer proxy, HttpClientContext context) {
    String user = proxy.user();
    if (user == null) {
      return;
    }
    char[] password = proxy.password().toCharArray();
    var plain = new UsernamePasswordCredentials(user, password);
    context.setAuthSchemeRegistry(SCHEMES::get);
    context.setRequestConfig(
        RequestConfig.copy(context.getRequestConfigOrDefault())
            .setProxyPreferredAuthSchemes(List.of(NTLM, "Digest", "Basic"))
            .setTargetPreferredAuthSchemes(List.of())
            .build());
    context.setCredentialsProvider(
        (scope, unused) ->
            NTLM.equalsIgnoreCase(scope.getSchemeName()) ? inDomain(user, password) : plain);
  }

  /**
   * Some proxies refuse without saying how to log in. Returns whether to send the request again.
   */
  static boolean offerUnasked(ProxyServer proxy, HttpResponse refusal, HttpClientContext context) {
    if (proxy.user() == null
        || refusal.getCode() != 407
        || refusal.containsHeader("Proxy-Authenticate")) {
      return false;
    }
    var basic = new BasicScheme();
    basic.initPreemptive(
        new UsernamePasswordCredentials(proxy.user(), proxy.password().toCharArray()));
    context.resetAuthExchange(context.getHttpRoute().getProxyHost(), basic);
    return true;
  }

  /** The user may be written as {@code DOMAIN\name}. */
  private static Credentials inDomain(String user, char[] password) {
    int slash = user.indexOf('\\');
    return new org.apache.hc.client5.http.auth.NTCredentials(
        user.substring(slash + 1), password, null, slash < 0 ? null : user.substring(0, slash));
  }
}

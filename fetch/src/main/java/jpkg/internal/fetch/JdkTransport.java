package jpkg.internal.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/** Sends a request with the JDK's client, directly or through a plain HTTP proxy. */
final class JdkTransport {
  private JdkTransport() {}

  static Reply send(Get get, @Nullable ProxyServer proxy) throws IOException {
    var connection =
        (HttpURLConnection)
            (proxy == null ? get.url().toURL().openConnection() : openThrough(proxy, get.url()));
    if (connection instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(get.tls().get());
    }
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(get.timeout() / 2);
    connection.setReadTimeout(get.timeout());
    get.headers().forEach(connection::setRequestProperty);
    int status = connection.getResponseCode();
    return new Reply(
        status,
        connection.getHeaderField("Location"),
        connection.getContentLengthLong(),
        status == HttpURLConnection.HTTP_OK
            ? connection.getInputStream()
            : InputStream.nullInputStream(),
        connection::disconnect);
  }

  private static HttpURLConnection openThrough(ProxyServer proxy, URI url) throws IOException {
    String user = proxy.user();
    var address = InetSocketAddress.createUnresolved(proxy.host(), proxy.port());
    var connection =
        (HttpURLConnection) url.toURL().openConnection(new Proxy(Proxy.Type.HTTP, address));
    if (user != null) {
      connection.setAuthenticator(
          new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
              return getRequestorType() == RequestorType.PROXY
                  ? new PasswordAuthentication(user, proxy.password().toCharArray())
                  : null;
            }
          });
    }
    return connection;
  }
}

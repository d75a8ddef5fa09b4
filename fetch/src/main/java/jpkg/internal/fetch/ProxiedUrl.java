package jpkg.internal.fetch;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import org.jspecify.annotations.Nullable;

/** Leads a library that opens a {@link URL} itself through the user's proxy. */
public final class ProxiedUrl extends URLStreamHandler {
  private final ProxyServer proxy;

  private ProxiedUrl(ProxyServer proxy) {
    this.proxy = proxy;
  }

  public static URL of(URI url, FetchSettings settings) {
    ProxyServer proxy = Proxies.forUrl(url, settings);
    try {
      return new URL(null, url.toString(), proxy == null ? null : new ProxiedUrl(proxy));
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    Proxy.Type type =
        switch (proxy.protocol()) {
          case HTTP -> Proxy.Type.HTTP;
          case SOCKS5 -> Proxy.Type.SOCKS;
          case HTTPS -> throw new IOException("Java's own client can't use the proxy " + proxy);
        };
    var route = new Proxy(type, new InetSocketAddress(proxy.host(), proxy.port()));
    var connection = (HttpURLConnection) URI.create(url.toString()).toURL().openConnection(route);
    connection.setAuthenticator(
        new Authenticator() {
          @Override
          protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return proxy.user() != null && getRequestorType() == RequestorType.PROXY
                ? new PasswordAuthentication(proxy.user(), proxy.password().toCharArray())
                : null;
          }
        });
    return connection;
  }
}

package jpkg.internal.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.PathEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** One request and its answer. This is the way into HttpClient, which only a download may load. */
final class HttpExchange implements AutoCloseable {
  private final HttpClientContext context = HttpClientContext.create();
  private final CloseableHttpClient client;
  private final ClassicHttpResponse response;

  /**
   * Sends the request, and waits for the head of the answer.
   *
   * @param timeout bounds each silence; connecting gets half of it
   * @param tls asked only if a connection needs it
   */
  HttpExchange(
      HttpRequest request, @Nullable ProxyServer proxy, Duration timeout, Supplier<SSLContext> tls)
      throws IOException {

    // Some gateways refuse a plain request that offers to switch to TLS.
    context.setRequestConfig(RequestConfig.custom().setProtocolUpgradeEnabled(false).build());
    var connections = connections(timeout, tls);
    var sockets = SocketConfig.custom().setSoTimeout(Timeout.of(timeout));
    var builder =
        HttpClientBuilder.create()
            .setUserAgent("jpkg")
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableContentCompression()
            .disableCookieManagement();
    if (proxy == null) {
      builder.setProxySelector(ProxySelector.getDefault());
    } else if (proxy.protocol() == ProxyServer.Protocol.SOCKS5) {
      sockets.setSocksProxyAddress(InetSocketAddress.createUnresolved(proxy.host(), proxy.port()));
      connections.setDnsResolver(new NamesLeftToProxy());
    } else {
      builder.setProxy(new HttpHost(proxy.scheme(), proxy.host(), proxy.port()));
      ProxyLogin.answerChallenges(proxy, context);
    }
    connections.setDefaultSocketConfig(sockets.build());
    client = builder.setConnectionManager(connections.build()).build();
    try {
      ClassicHttpResponse first =
          SocksLogin.during(proxy, () -> client.executeOpen(null, message(request), context));
      boolean logsIn = proxy != null && ProxyLogin.offerUnasked(proxy, first, context);
      response = logsIn ? client.executeOpen(null, message(request), context) : first;
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private static PoolingHttpClientConnectionManagerBuilder connections(
      Duration timeout, Supplier<SSLContext> tls) {
    return PoolingHttpClientConnectionManagerBuilder.create()
        .setDefaultConnectionConfig(
            ConnectionConfig.custom().setConnectTimeout(Timeout.of(timeout.dividedBy(2))).build())
        .setTlsSocketStrategy(
            (socket, host, port, attachment, context) ->
                new DefaultClientTlsStrategy(tls.get(), HostnameVerificationPolicy.BUILTIN, null)
                    .upgrade(socket, host, port, attachment, context));
  }

  private static ClassicHttpRequest message(HttpRequest request) {
    String url = Addresses.withoutLogin(request.url().toASCIIString());
    var message = new BasicClassicHttpRequest(request.method(), URI.create(url));
    request.headers().forEach(message::setHeader);
    if (request.body() instanceof HttpRequest.Body.Bytes body) {
      message.setEntity(new ByteArrayEntity(body.bytes(), null));
    } else if (request.body() instanceof HttpRequest.Body.File body) {
      message.setEntity(new PathEntity(body.path(), null));
    }
    return message;
  }

  /** Whether the answer is the proxy's, so that the request was never sent. */
  boolean isTunnelRefused() {
    return context.getRequest() == null;
  }

  int status() {
    return response.getCode();
  }

  @Nullable String header(String name) {
    Header header = response.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  List<String> headers(String name) {
    return Stream.of(response.getHeaders(name)).map(Header::getValue).toList();
  }

  /** How long the server asks to be left alone. */
  Duration retryAfter() {
    String value = String.valueOf(header("Retry-After")).strip();
    if (value.matches("\\d{1,15}")) {
      return Duration.ofSeconds(Long.parseLong(value));
    }
    Instant date = DateUtils.parseStandardDate(value);
    return date == null ? Duration.ZERO : Duration.between(Instant.now(), date);
  }

  /** Of the body, or -1 if the server doesn't say. */
  long length() {
    return response.getEntity().getContentLength();
  }

  /** Reading it fails if it ends too early. */
  InputStream body() throws IOException {
    return response.getEntity() == null
        ? InputStream.nullInputStream()
        : response.getEntity().getContent();
  }

  /** Hangs up, however much of the body is left. */
  @Override
  public void close() {
    client.close(CloseMode.IMMEDIATE);
  }

  /** A SOCKS proxy looks the host up, since a machine behind one often can't. */
  private static final class NamesLeftToProxy extends SystemDefaultDnsResolver {
    @Override
    public List<InetSocketAddress> resolve(String host, int port) {
      return List.of(InetSocketAddress.createUnresolved(host, port));
    }
  }
}

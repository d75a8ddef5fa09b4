package jpkg.internal.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import jpkg.internal.fetch.ProxyServer.Protocol;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;

/**
 * Sends a request through a proxy in a way that the JDK's client can't, or can only by settings for
 * the whole process: TLS to the proxy, SOCKS, or a plain password for a tunnel. This opens the
 * socket, and HttpCore, which nothing else loads, speaks HTTP over it.
 */
final class TunnelTransport {
  private static final int OK = 200;

  private final Get get;
  private final ProxyServer proxy;
  private Socket socket = new Socket(Proxy.NO_PROXY);

  private TunnelTransport(Get get, ProxyServer proxy) {
    this.get = get;
    this.proxy = proxy;
  }

  static Reply send(Get get, ProxyServer proxy) throws IOException {
    var transport = new TunnelTransport(get, proxy);
    try {
      return transport.exchange();
    } catch (IOException e) {
      transport.socket.close();
      throw e;
    }
  }

  private Reply exchange() throws IOException {
    URI url = URI.create(get.url().toASCIIString());
    String host = url.getHost();
    int port = Addresses.port(url);
    socket.connect(new InetSocketAddress(proxy.host(), proxy.port()), get.timeout() / 2);
    socket.setSoTimeout(get.timeout());
    boolean speaksHttp = proxy.protocol() != Protocol.SOCKS5;
    if (!speaksHttp) {
      Socks.connect(socket, proxy, host, port);
    } else if (proxy.protocol() == Protocol.HTTPS) {
      startTls(proxy.host(), proxy.port());
    }
    if (get.isSecure()) {
      if (speaksHttp) {
        openTunnel(host + ":" + port);
      }
      startTls(host, port);
    }

    boolean asksProxy = speaksHttp && !get.isSecure();
    String authority = url.getPort() < 0 ? host : host + ":" + port;
    String path = url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
    ClassicHttpRequest request =
        request("GET", asksProxy ? "http://" + authority + path : path, authority, asksProxy);
    get.headers().forEach(request::setHeader);
    ClassicHttpResponse response = ask(request);
    Header location = response.getFirstHeader("Location");
    HttpEntity body = response.getEntity();
    return new Reply(
        response.getCode(),
        location == null ? null : location.getValue(),
        body == null ? -1 : body.getContentLength(),
        body == null ? InputStream.nullInputStream() : body.getContent(),
        socket);
  }

  private void openTunnel(String authority) throws IOException {
    int status = ask(request("CONNECT", authority, authority, true)).getCode();
    if (status != OK) {
      throw new IOException("the proxy answered with HTTP status " + status);
    }
  }

  private void startTls(String host, int port) throws IOException {
    var secure = (SSLSocket) get.tls().get().createSocket(socket, host, port, true);
    socket = secure;
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secure.setSSLParameters(parameters);
    secure.startHandshake();
  }

  private ClassicHttpRequest request(String method, String target, String host, boolean asksProxy) {
    var request = new BasicClassicHttpRequest(method, null, null, target);
    request.setHeader("Host", host);
    if (asksProxy && proxy.user() != null) {
      request.setHeader("Proxy-Authorization", Get.basic(proxy.user() + ":" + proxy.password()));
    }
    return request;
  }

  private ClassicHttpResponse ask(ClassicHttpRequest request) throws IOException {
    var connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
    connection.bind(socket);
    try {
      connection.sendRequestHeader(request);
      connection.flush();
      ClassicHttpResponse response;
      do {
        response = connection.receiveResponseHeader();
      } while (response.getCode() < OK);
      if (response.getCode() == OK && request.getMethod().equals("GET")) {
        connection.receiveResponseEntity(response);
      }
      return response;
    } catch (HttpException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}

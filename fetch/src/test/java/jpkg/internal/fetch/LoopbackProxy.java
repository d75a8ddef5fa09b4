package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ServerSocketFactory;

/** An HTTP or SOCKS 5 proxy that wants a login. Whatever host is asked for, it goes to loopback. */
final class LoopbackProxy implements AutoCloseable {
  static final String LOGIN = "me:p@s/s+%:";

  /** The host and port of each request that it let through. */
  final List<String> served = new CopyOnWriteArrayList<>();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ServerSocket server;

  LoopbackProxy(ServerSocketFactory sockets, boolean socks) throws IOException {
    server = sockets.createServerSocket(0, 10, InetAddress.getLoopbackAddress());
    threads.execute(
        () -> {
          while (!server.isClosed()) {
            try (Socket client = server.accept()) {
              if (socks) {
                serveSocks(client);
              } else {
                serveHttp(client);
              }
            } catch (IOException hungUp) {
              // The next client gets its turn.
            }
          }
        });
  }

  int port() {
    return server.getLocalPort();
  }

  private void serveHttp(Socket client) throws IOException {
    var in = new DataInputStream(client.getInputStream());
    var head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      head.append((char) in.readUnsignedByte());
    }
    String[] words = head.toString().split(" ", 3);
    OutputStream out = client.getOutputStream();
    if (head.indexOf(Base64.getEncoder().encodeToString(LOGIN.getBytes(UTF_8))) < 0) {
      String refusal =
          "HTTP/1.1 407 No\r\nProxy-Authenticate: Basic realm=\"office\"\r\nConnection: close\r\n\r\n";
      out.write(refusal.getBytes(UTF_8));
    } else if (words[0].equals("CONNECT")) {
      out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
      relay(client, words[1], "");
    } else {
      relay(client, URI.create(words[1]).getAuthority(), head.toString());
    }
  }

  private void serveSocks(Socket client) throws IOException {
    var in = new DataInputStream(client.getInputStream());
    OutputStream out = client.getOutputStream();
    in.skipNBytes(1);
    counted(in);
    out.write(new byte[] {5, 2});
    in.skipNBytes(1);
    boolean known = LOGIN.equals(counted(in) + ":" + counted(in));
    out.write(new byte[] {1, (byte) (known ? 0 : 1)});
    if (known) {
      in.skipNBytes(4);
      String authority = counted(in) + ":" + in.readUnsignedShort();
      out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
      relay(client, authority, "");
    }
  }

  private static String counted(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
  }

  private void relay(Socket client, String authority, String alreadyRead) throws IOException {
    served.add(authority);
    int port = URI.create("//" + authority).getPort();
    try (var origin = new Socket(InetAddress.getLoopbackAddress(), port)) {
      origin.getOutputStream().write(alreadyRead.getBytes(UTF_8));
      threads.execute(
          () -> {
            try (client) {
              origin.getInputStream().transferTo(client.getOutputStream());
            } catch (IOException hungUp) {
              // The other direction ends too.
            }
          });
      client.getInputStream().transferTo(origin.getOutputStream());
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}

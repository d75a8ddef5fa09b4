package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;

/** The opening of a SOCKS 5 connection: RFC 1928, and RFC 1929 for the login. */
final class Socks {
  private static final int VERSION = 5;
  private static final int NO_LOGIN = 0;
  private static final int PASSWORD = 2;
  private static final int LOGIN_VERSION = 1;
  private static final int CONNECT = 1;
  private static final int IPV4 = 1;
  private static final int NAME = 3;

  private Socks() {}

  /** The proxy looks the host up, since a machine behind one often can't. */
  static void connect(Socket socket, ProxyServer proxy, String host, int port) throws IOException {
    var in = new DataInputStream(socket.getInputStream());
    var out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    String user = proxy.user();
    out.write(
        user == null
            ? new byte[] {VERSION, 1, NO_LOGIN}
            : new byte[] {VERSION, 2, NO_LOGIN, PASSWORD});
    int method = answer(out, in);
    if (method == PASSWORD && user != null) {
      out.write(LOGIN_VERSION);
      write(out, user);
      write(out, proxy.password());
      if (answer(out, in) != 0) {
        throw new IOException("the SOCKS proxy refused the login");
      }
    } else if (method != NO_LOGIN) {
      throw new IOException("the proxy wants a login, or is no SOCKS 5 proxy");
    }

    out.write(new byte[] {VERSION, CONNECT, 0, NAME});
    write(out, host.replaceAll("[\\[\\]]", ""));
    out.writeShort(port);
    int outcome = answer(out, in);
    if (outcome != 0) {
      throw new IOException("the SOCKS proxy can't connect (code " + outcome + ")");
    }
    int addressKind = in.readUnsignedShort();
    int addressLength = addressKind == IPV4 ? 4 : addressKind == NAME ? in.readUnsignedByte() : 16;
    in.readFully(new byte[addressLength + Short.BYTES]);
  }

  /** Each answer starts with a version and a code. */
  private static int answer(DataOutputStream out, DataInputStream in) throws IOException {
    out.flush();
    return in.readUnsignedShort() & 0xFF;
  }

  private static void write(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > 0xFF) {
      throw new IOException("SOCKS allows no name or password of over 255 bytes");
    }
    out.write(bytes.length);
    out.write(bytes);
  }
}

package jpkg.internal.fetch;

import java.io.Closeable;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one HTTP request.
 *
 * @param length of the body, or -1 if the server doesn't say
 * @param connection to be closed, whether or not the body is read
 */
record Reply(
    int status, @Nullable String location, long length, InputStream body, Closeable connection) {}

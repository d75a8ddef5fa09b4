package jpkg.internal.cli;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** For a command that outlives a signal. A shutdown hook would hear of the first one alone. */
final class Signals {
  private Signals() {}

  /** From now on Ctrl-C or SIGTERM only sets the result, and the command ends in its own time. */
  static AtomicBoolean takeOver() {
    var signalled = new AtomicBoolean();
    InvocationHandler set = (handler, method, signal) -> signalled.getAndSet(true);
    for (String name : List.of("INT", "TERM", "HUP")) {
      try {
        // The JDK keeps these for want of a successor, but javac warns of whoever names them.
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        signal
            .getMethod("handle", signal, handler)
            .invoke(
                null,
                signal.getConstructor(String.class).newInstance(name),
                Proxy.newProxyInstance(
                    Signals.class.getClassLoader(), new Class<?>[] {handler}, set));
      } catch (ReflectiveOperationException notOnThisSystem) {
        // Windows has no SIGHUP. Any other signal then interrupts this command as it does all.
      }
    }
    return signalled;
  }
}

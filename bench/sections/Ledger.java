import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.logging.Logger;

/** A small command-line app that uses JDBC and logging. */
public final class Ledger {
  private Ledger() {}

  public static void main(String[] args) throws SQLException {
    Logger.getLogger("ledger").info("Opening the ledger");
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
        Statement sql = database.createStatement()) {
      sql.execute("CREATE TABLE payments AS SELECT x AS amount FROM SYSTEM_RANGE(1, 100)");
      try (ResultSet total = sql.executeQuery("SELECT SUM(amount) FROM payments")) {
        total.next();
        System.out.println(total.getLong(1));
      }
    }
  }
}

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Locale;

/**
 * Adds up prices in a country's currency: {@code receipt en-GB 1200 34.5} prints the sum in pounds.
 * No class names the JDK's locale data, and it ships all the same.
 */
public final class Receipt {
  private Receipt() {}

  public static void main(String[] args) {
    if (args.length < 2) {
      System.err.println("usage: receipt LOCALE PRICE...");
      System.exit(2);
    }
    BigDecimal total =
        Arrays.stream(args).skip(1).map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    System.out.println(
        NumberFormat.getCurrencyInstance(Locale.forLanguageTag(args[0])).format(total));
  }
}

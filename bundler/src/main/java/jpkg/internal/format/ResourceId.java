package jpkg.internal.format;

/**
 * A PE resource's name, or else its number. Windows searches by halves, so the order is part of the
 * format.
 */
record ResourceId(String name, long number) implements Comparable<ResourceId> {
  static ResourceId of(String name) {
    return new ResourceId(name, -1);
  }

  static ResourceId of(long number) {
    return new ResourceId("", number);
  }

  boolean isNamed() {
    return number < 0;
  }

  @Override
  public int compareTo(ResourceId other) {
    return number == other.number ? name.compareTo(other.name) : Long.compare(number, other.number);
  }
}

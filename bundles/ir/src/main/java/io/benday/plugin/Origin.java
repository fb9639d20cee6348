package io.benday.plugin;

/**
 * The bundle that an extension came from.
 *
 * @param bundle its symbolic name; for a class that is in no bundle, its package's name or its own
 * @param version {@code 0.0.0} where none is known
 */
public record Origin(String bundle, String version) {
  @Override
  public String toString() {
    return bundle + " " + version;
  }
}

package io.benday.plugin;

/** The bundle that an extension came from. */
public record Origin(String bundle, String version) {
  @Override
  public String toString() {
    return bundle + " " + version;
  }
}

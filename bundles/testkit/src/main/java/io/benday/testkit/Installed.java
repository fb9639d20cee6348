package io.benday.testkit;

import io.benday.op.OpCatalog;
import io.benday.plugin.Registry;

/** The extensions on the test class path, found once. */
final class Installed {
  static final OpCatalog OPS = new OpCatalog(Registry.discover(Installed.class.getClassLoader()));

  private Installed() {}
}

package io.benday.device;

import io.benday.op.OpCatalog;
import io.benday.plugin.Extension;
import io.benday.plugin.Options;
import org.osgi.annotation.versioning.ConsumerType;

/** A kind of machine that runs graphs. Users choose one by its name. */
@ConsumerType
public interface Device extends Extension {
  /**
   * Opens the device for one session, with the registry snapshot that the session compiles from.
   */
  Backend open(OpCatalog ops, Options options);
}

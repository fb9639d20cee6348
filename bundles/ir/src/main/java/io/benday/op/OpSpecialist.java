package io.benday.op;

import io.benday.plugin.Extension;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An extension that builds in what certain ops mean, as a pattern or a fast kernel does. It is
 * applied only to the definitions that it was written for, so an overriding op is never bypassed.
 */
@ConsumerType
public interface OpSpecialist extends Extension {
  /** By default, those are Benday's own definitions and the ones in this class's package. */
  default boolean isWrittenFor(OpDefinition definition) {
    String home = definition.getClass().getPackageName();
    return home.startsWith("io.benday.ops.") || home.equals(getClass().getPackageName());
  }
}

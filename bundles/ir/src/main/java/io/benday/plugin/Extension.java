package io.benday.plugin;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A service that a plug-in offers: an op, a pattern, a transform, a device or a device's kernel.
 *
 * <p>An implementation is a public class with a public constructor that takes nothing, annotated
 * with OSGi's {@code @Component(service = ...)}. On the class path it is found by {@link
 * java.util.ServiceLoader} under this interface's name. One instance serves all sessions and
 * threads, so it keeps no mutable state.
 */
@ConsumerType
public interface Extension {
  /** Returns the name that listings and messages use. */
  String name();

  /** Returns the session options that this extension reads. */
  default List<Option<?>> options() {
    return List.of();
  }
}

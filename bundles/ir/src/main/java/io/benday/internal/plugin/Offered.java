package io.benday.internal.plugin;

import io.benday.device.Device;
import io.benday.pass.Pattern;
import io.benday.pass.Transform;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The names that bundles offer to a session's options. All are plain data, and hold no bundle. */
public final class Offered {
  private Offered() {}

  /** Returns a bundle that declares each option. */
  public static Map<String, Origin> options(Registry registry) {
    Map<String, Origin> bundles = new HashMap<>();
    for (Registry.Entry entry : registry.entries()) {
      entry.extension().options().forEach(option -> bundles.put(option.name(), entry.origin()));
    }
    return bundles;
  }

  /** Returns a bundle that provides each pattern and transform. */
  public static Map<String, Origin> passes(Registry registry) {
    Map<String, Origin> bundles = new HashMap<>();
    for (Registry.Entry entry : registry.entries()) {
      if (entry.extension() instanceof Pattern || entry.extension() instanceof Transform) {
        bundles.put(entry.extension().name(), entry.origin());
      }
    }
    return bundles;
  }

  /**
   * Returns the names that a session may go on holding after their bundles leave: those of
   * patterns, and of all that comes with a device. Without any other option or transform, its
   * results might change.
   */
  public static Set<String> dispensableNames(Registry registry) {
    Set<Origin> withDevice = new HashSet<>();
    registry.entries().stream()
        .filter(entry -> entry.extension() instanceof Device)
        .forEach(entry -> withDevice.add(entry.origin()));
    Set<String> names = new HashSet<>();
    for (Registry.Entry entry : registry.entries()) {
      if (entry.extension() instanceof Pattern || withDevice.contains(entry.origin())) {
        names.add(entry.extension().name());
        entry.extension().options().forEach(option -> names.add(option.name()));
      }
    }
    return names;
  }
}

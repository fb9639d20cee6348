package io.benday.session.host;

import static java.util.stream.Collectors.joining;

import io.benday.device.Device;
import io.benday.device.DeviceKernel;
import io.benday.op.OpDefinition;
import io.benday.plugin.Registry;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * What leaves the registry in one change, by name. Passes are not listed, as no finished plan uses
 * one.
 *
 * @param bundles words that name the bundles, for messages
 * @param ops those whose definition or kernel leaves
 */
public record Departure(String bundles, Set<String> devices, Set<String> ops) {
  static Departure of(Collection<Registry.Entry> entries) {
    Set<String> devices = new HashSet<>();
    Set<String> ops = new HashSet<>();
    for (Registry.Entry entry : entries) {
      if (entry.extension() instanceof Device device) {
        devices.add(device.name());
      }
      if (entry.extension() instanceof OpDefinition definition) {
        ops.add(definition.id().qualifiedName());
      }
      if (entry.extension() instanceof DeviceKernel kernel) {
        addOps(kernel, ops);
      }
    }
    String bundles =
        entries.stream().map(it -> it.origin().toString()).distinct().collect(joining(" and "));
    return new Departure(bundles, devices, ops);
  }

  private static void addOps(DeviceKernel kernel, Set<String> ops) {
    try {
      kernel.ops().forEach(op -> ops.add(op.qualifiedName()));
    } catch (RuntimeException | LinkageError | AssertionError _) {
      // No device can have chosen it, and a faulty bundle must still be able to leave.
    }
  }
}

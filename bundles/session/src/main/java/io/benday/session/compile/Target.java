package io.benday.session.compile;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.error.BendayException;
import io.benday.internal.plugin.Blame;
import io.benday.op.OpCatalog;
import io.benday.plugin.Options;
import io.benday.plugin.Registry;
import java.util.List;
import java.util.Set;

/** What a session compiles for: one registry snapshot, and a device that was opened from it. */
public record Target(
    OpCatalog ops, Configuration configuration, String deviceName, Backend backend) {

  /** Checks the configuration against the snapshot, and opens the device. */
  public static Target open(
      Registry registry, Configuration configuration, String deviceName, Set<String> excused) {
    List<String> devices = Configuration.namesOf(registry.all(Device.class));
    Configuration.requireKnown("device", Set.of(deviceName), devices);
    configuration.check(registry, excused);
    OpCatalog ops = new OpCatalog(registry);
    Device device = registry.find(Device.class, deviceName).orElseThrow();
    Backend backend = GuardedBackend.open(device, ops, configuration.options());
    return new Target(ops, configuration, deviceName, backend);
  }

  /** Returns the same device without the options, which place, stream and pipeline whole models. */
  public Target forSubgraphs() {
    String verify = configuration.options().get(Configuration.VERIFY_PASSES).toString();
    Options options = Options.NONE.with(Configuration.VERIFY_PASSES.name(), verify);
    return new Target(
        ops,
        new Configuration(configuration.device(), options, configuration.patterns()),
        deviceName,
        backend);
  }

  /** Returns the error to throw for something that the device threw. */
  public BendayException blameDevice(Throwable thrown) {
    Device device = ops.registry().find(Device.class, deviceName).orElseThrow();
    return new Blame(ops.registry(), "device", device).errorFor(null, thrown);
  }
}

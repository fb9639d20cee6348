package io.benday.devices.cpu;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.devices.cpu.loops.WarmUp;
import io.benday.devices.cpu.plan.CpuBackend;
import io.benday.op.OpCatalog;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The default device: Vector API kernels, threads, fusion and planned memory. */
@Component(service = Device.class)
public final class CpuDevice implements Device {
  public static final String NAME = "cpu";

  /** The session's own option, read here by its name. 0 means all cores. */
  private static final Option<Long> THREADS = Option.integer("threads", 0, 0);

  private static final int MAX_THREADS = 1024;

  /** Beyond this many bytes, constants stay in their file and are packed at each use. */
  public static final Option<Long> PACKED_WEIGHT_BYTES =
      Option.integer("packedWeightBytes", Runtime.getRuntime().maxMemory() / 2, 0);

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Option<?>> options() {
    return List.of(PACKED_WEIGHT_BYTES);
  }

  @Override
  public Backend open(OpCatalog ops, Options options) {
    WarmUp.start();
    long asked = options.get(THREADS);
    int threads =
        asked == 0
            ? Runtime.getRuntime().availableProcessors()
            : (int) Math.min(asked, MAX_THREADS);
    return new CpuBackend(ops, threads, options.get(PACKED_WEIGHT_BYTES));
  }
}

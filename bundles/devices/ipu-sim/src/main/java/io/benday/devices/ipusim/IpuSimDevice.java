package io.benday.devices.ipusim;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.devices.ipusim.layout.Unwinder;
import io.benday.devices.ipusim.lowering.Forms;
import io.benday.devices.ipusim.lowering.Outliner;
import io.benday.internal.compiler.Placement;
import io.benday.op.OpCatalog;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import io.benday.tile.Target;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Simulated IPUs, on whose tiles a graph really runs, while cycles and bytes are counted. */
@Component(service = Device.class)
public final class IpuSimDevice implements Device {
  private enum Version {
    MK1,
    MK2,
    BOW;

    @Override
    public String toString() {
      return target().name();
    }

    Target target() {
      return switch (this) {
        case MK1 -> Target.mk1();
        case MK2 -> Target.mk2();
        case BOW -> Target.bow();
      };
    }
  }

  private static final Option<Version> VERSION = Option.choice("ipuVersion", Version.MK2);

  /** Where these two are not given, the version's own figures hold. */
  private static final Option<Long> TILES_PER_IPU = Option.integer("tilesPerIpu", 0, 1);

  private static final Option<Long> BYTES_PER_TILE = Option.integer("bytesPerTile", 0, 1);

  @Override
  public String name() {
    return "ipu-sim";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        Placement.IPUS, VERSION, TILES_PER_IPU, BYTES_PER_TILE, Unwinder.ENABLED, Outliner.ENABLED);
  }

  @Override
  public Backend open(OpCatalog ops, Options options) {
    Target whole = options.get(VERSION).target();
    long tiles = options.get(TILES_PER_IPU);
    long bytes = options.get(BYTES_PER_TILE);
    Target target =
        whole
            .withIpus(Math.clamp(options.get(Placement.IPUS), 1, Integer.MAX_VALUE))
            .withTilesPerIpu(
                tiles == 0 ? whole.tilesPerIpu() : Math.clamp(tiles, 1, Integer.MAX_VALUE))
            .withBytesPerTile(bytes == 0 ? whole.bytesPerTile() : bytes);
    return new IpuSimBackend(new Forms(ops), options, target);
  }
}

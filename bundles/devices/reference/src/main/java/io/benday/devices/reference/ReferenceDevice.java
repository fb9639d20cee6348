package io.benday.devices.reference;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.op.OpCatalog;
import io.benday.plugin.Options;
import org.osgi.service.component.annotations.Component;

/** Runs each node by its op's own definition, on the caller's thread: slow, and plainly right. */
@Component(service = Device.class)
public final class ReferenceDevice implements Device {
  @Override
  public String name() {
    return "reference";
  }

  @Override
  public Backend open(OpCatalog ops, Options options) {
    return (graph, schedule) -> new ReferencePlan(ops, graph, schedule);
  }
}

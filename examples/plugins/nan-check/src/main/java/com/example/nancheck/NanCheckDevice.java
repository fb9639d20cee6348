package com.example.nancheck;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.op.OpCatalog;
import io.benday.plugin.Options;
import org.osgi.service.component.annotations.Component;

/** Runs each node by its op's own definition, and stops at the first one that gives a NaN. */
@Component(service = Device.class)
public final class NanCheckDevice implements Device {
  @Override
  public String name() {
    return "nan-check";
  }

  @Override
  public Backend open(OpCatalog ops, Options options) {
    return new NanCheckBackend(ops);
  }
}

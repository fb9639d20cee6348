package io.benday.cli.plugins;

import io.benday.device.Device;
import io.benday.op.OpDefinition;
import io.benday.pass.Pattern;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import java.util.List;
import java.util.Locale;

/** The kinds that bundles are listed by. A bundle of several kinds counts as the first of them. */
enum ServiceKind {
  DEVICE(Device.class),
  OPS(OpDefinition.class),
  TRANSFORM(Transform.class),
  PATTERN(Pattern.class),
  CORE(Extension.class);

  private final Class<? extends Extension> service;

  ServiceKind(Class<? extends Extension> service) {
    this.service = service;
  }

  /** Returns the kinds of which only one service of a name is used. */
  static List<ServiceKind> named() {
    return List.of(DEVICE, OPS, TRANSFORM, PATTERN);
  }

  boolean includes(Extension extension) {
    return service.isInstance(extension);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

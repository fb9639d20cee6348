package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.Settings;

/** The attributes in which PopART, and so Benday, stores a node's settings. */
final class SettingsAttributes {
  private static final String IPU = "__ipu_number";
  private static final String STAGE = "__pipeline_stage";
  private static final String PRIORITY = "__schedule_priority";

  private SettingsAttributes() {}

  /** Gives the node the stored attributes, those that stand for settings as settings. */
  static void apply(Attributes stored, Node node) {
    Settings settings = Settings.DEFAULT.withPriority(stored.getFloat(PRIORITY, 0));
    if (stored.has(IPU)) {
      settings = settings.withIpu(index(stored, IPU));
    }
    if (stored.has(STAGE)) {
      settings = settings.withStage(index(stored, STAGE));
    }
    node.setSettings(settings);
    node.setAttributes(stored.without(IPU).without(STAGE).without(PRIORITY));
  }

  /** Returns the node's attributes, with one more for each setting that it has. */
  static Attributes toStore(Node node) {
    Settings settings = node.settings();
    Attributes stored = node.attributes();
    if (settings.ipu().isPresent()) {
      stored = stored.with(IPU, settings.ipu().getAsInt());
    }
    if (settings.stage().isPresent()) {
      stored = stored.with(STAGE, settings.stage().getAsInt());
    }
    return settings.priority() == 0 ? stored : stored.with(PRIORITY, (float) settings.priority());
  }

  private static int index(Attributes stored, String name) {
    long index = stored.getInt(name);
    if (index < 0 || index > Integer.MAX_VALUE) {
      throw new InvalidModelException("attribute '" + name + "' is out of range: " + index);
    }
    return (int) index;
  }
}

package io.benday.transforms.replicate;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import java.util.Arrays;

/** One of {@code count} replicas, and where its work goes. */
record Replica(int number, int count) {
  /** Returns the machine's IPU for one of the replica's own. */
  int ipu(long own) {
    return Math.toIntExact(own * count + number);
  }

  Settings placed(Settings settings) {
    return settings.withIpu(ipu(settings.ipu().orElse(0)));
  }

  /** Moves a node from the IPUs that the model names to the replica's. */
  void take(Node node) {
    node.setSettings(placed(node.settings()));
    if (node.is(Placement.IPU_COPY)) {
      Attributes old = node.attributes();
      long[] sources = Arrays.stream(old.getInts(Placement.SOURCES)).map(this::ipu).toArray();
      node.setAttributes(
          old.with(Placement.SOURCES, sources)
              .with(Placement.DESTINATION, ipu(old.getInt(Placement.DESTINATION))));
    }
  }
}

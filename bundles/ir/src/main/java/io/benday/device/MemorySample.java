package io.benday.device;

import io.benday.ir.Node;
import java.util.OptionalLong;

/**
 * The memory that is in use while one node runs.
 *
 * @param bytes live activations, gradients and scratch, without weights and state
 * @param fullestTileBytes on a device with tiles, all that is in use on the tile that has most
 */
public record MemorySample(Node node, long bytes, OptionalLong fullestTileBytes) {
  /** Makes a sample for a device that has no tiles. */
  public MemorySample(Node node, long bytes) {
    this(node, bytes, OptionalLong.empty());
  }
}

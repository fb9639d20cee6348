package io.benday.devices.ipusim.lowering;

import io.benday.tensor.ElementMap;
import io.benday.tile.lowering.TileKernel;
import java.util.List;

/** How the device runs a node. */
public sealed interface Form {
  /** A kernel adds steps for it. */
  record ByKernel(TileKernel kernel) implements Form {}

  /** Each output is a view of input 0. */
  record Viewing(List<ElementMap> maps) implements Form {}

  /** The output is a view of the leading inputs, and of constant padding. */
  record Assembling(List<ElementMap> placements) implements Form {}

  /** The output is a view of input 0 and of a constant, with no strided map to describe it. */
  record Rearranging() implements Form {}

  /** It is an {@code IpuCopy}. */
  record BetweenIpus() implements Form {}

  /** It is a collective among replicas. */
  record AmongReplicas() implements Form {}

  /** It is an {@code Init}, whose result is made when something first reads it. */
  record Zeros() implements Form {}

  /** It loads from and stores to remote buffers or the host. */
  record Transferring() implements Form {}

  /** It has no tile form, so the host runs its plain kernel. */
  record OnHost() implements Form {}
}

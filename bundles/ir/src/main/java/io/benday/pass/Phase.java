package io.benday.pass;

/**
 * The steps of a compilation, in order. Scheduling and lowering follow the last. Later releases may
 * add phases between these, so do not store an ordinal.
 */
public enum Phase {
  /** Types follow from the fed shapes, and what is then constant is folded. */
  SPECIALISE,
  /** Local rewrites of the forward graph. The patterns run first, then this phase's transforms. */
  PATTERNS,
  /** Nodes get their IPUs and stages. */
  PLACE,
  /** The backward pass is built. */
  DIFFERENTIATE,
  /** Gradients become updates. */
  OPTIMIZER,
  /** The patterns run again on a training graph; composite ops are spelled out for the device. */
  SIMPLIFY,
  /** Copies join the IPUs. */
  COPIES,
  /** Forward nodes are copied into the backward pass, so that their results need not be kept. */
  RECOMPUTE,
  /** The stages are made ready to work on different micro-batches at one time. */
  PIPELINE,
  /** Transfers to and from the host and remote buffers are arranged. */
  EXCHANGE,
  /** Each replica gets its copy of the graph; collectives merge. */
  REPLICATE,
  /** The device chooses layouts and fuses. */
  DEVICE,
  /** Off-chip tensors are loaded and stored around what the device has fused; transfers merge. */
  STREAMING,
  /** Nodes are marked to share memory with their inputs, and ordered so that this is safe. */
  IN_PLACE
}

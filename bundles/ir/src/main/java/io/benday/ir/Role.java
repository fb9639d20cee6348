package io.benday.ir;

/** The part of a training step that a node belongs to. Nothing merges or fuses across roles. */
public enum Role {
  /** The model's own nodes and the loss: all that an inference graph has. */
  FORWARD,
  /** A copy of a forward node, which computes its results again for the backward pass. */
  RECOMPUTED,
  /** A node that computes gradients. */
  BACKWARD,
  /** A node that turns gradients into new weights and optimizer state. */
  UPDATE
}

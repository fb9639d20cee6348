package io.benday.ir;

/** The part of a training step that a node belongs to. Nothing merges or fuses across roles. */
public enum Role {
  FORWARD,
  RECOMPUTED,
  BACKWARD,
  UPDATE
}

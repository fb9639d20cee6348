package io.benday.device;

/** How a device with tiles has spread an input over them. */
public enum InputLayout {
  /** As an op that reads it, perhaps through views, prefers. */
  EFFICIENT,

  /** Evenly and in order, since no op has a preference. */
  LINEAR
}

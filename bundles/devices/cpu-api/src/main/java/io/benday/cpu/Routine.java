package io.benday.cpu;

import org.osgi.annotation.versioning.ConsumerType;

/** A kernel, prepared for one node. Several threads may run it at once, each with its own frame. */
@ConsumerType
@FunctionalInterface
public interface Routine {
  /** Writes every element of every output. */
  void run(Frame frame);
}

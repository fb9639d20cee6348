package io.benday.ir;

import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Where and when a node runs, as opposed to what it computes. Immutable. A node inherits the
 * settings of the node that it replaces.
 */
public final class Settings {
  public static final Settings DEFAULT =
      new Settings(Role.FORWARD, OptionalInt.empty(), OptionalInt.empty(), 0);

  private final Role role;
  private final OptionalInt ipu;
  private final OptionalInt stage;
  private final double priority;

  private Settings(Role role, OptionalInt ipu, OptionalInt stage, double priority) {
    this.role = role;
    this.ipu = ipu;
    this.stage = stage;
    this.priority = priority;
  }

  public Role role() {
    return role;
  }

  /** Returns the virtual graph that the node is placed on. */
  public OptionalInt ipu() {
    return ipu;
  }

  /** Returns the node's pipeline stage. */
  public OptionalInt stage() {
    return stage;
  }

  /** Returns the scheduling priority: of the nodes that are ready, the highest runs first. */
  public double priority() {
    return priority;
  }

  public Settings withRole(Role newRole) {
    return new Settings(newRole, ipu, stage, priority);
  }

  public Settings withIpu(int newIpu) {
    return new Settings(role, OptionalInt.of(newIpu), stage, priority);
  }

  public Settings withStage(int newStage) {
    return new Settings(role, ipu, OptionalInt.of(newStage), priority);
  }

  public Settings withPriority(double newPriority) {
    return new Settings(role, ipu, stage, newPriority);
  }

  /** Returns whether nodes with these and the other settings may become one node. */
  public boolean mayMergeWith(Settings other) {
    return role == other.role && ipu.equals(other.ipu) && stage.equals(other.stage);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings settings
        && mayMergeWith(settings)
        && Double.compare(priority, settings.priority) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(role, ipu, stage, priority);
  }

  @Override
  public String toString() {
    return "%s, ipu %s, stage %s, priority %s".formatted(role, ipu, stage, priority);
  }
}

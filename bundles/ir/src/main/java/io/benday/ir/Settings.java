package io.benday.ir;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where, when and how a node runs, as opposed to what it computes. Immutable. A node inherits the
 * settings of the node that it replaces. Each {@code with} method gives a changed copy, for {@link
 * Node#setSettings}.
 */
public final class Settings {
  /** A forward node that may be pruned, with priority 0 and no place, mark or preference. */
  public static final Settings DEFAULT = new Settings(new Fields());

  /** Changed only on the way into a new {@link Settings}. */
  private static final class Fields {
    Role role = Role.FORWARD;
    OptionalInt ipu = OptionalInt.empty();
    OptionalInt stage = OptionalInt.empty();
    double priority;
    Recomputation recomputation = Recomputation.UNDEFINED;
    Map<String, Double> inPlacePreferences = Map.of();
    Optional<InPlace> inPlace = Optional.empty();
    Set<String> excludedPatterns = Set.of();
    boolean prunable = true;

    Fields copy() {
      Fields copy = new Fields();
      copy.role = role;
      copy.ipu = ipu;
      copy.stage = stage;
      copy.priority = priority;
      copy.recomputation = recomputation;
      copy.inPlacePreferences = inPlacePreferences;
      copy.inPlace = inPlace;
      copy.excludedPatterns = excludedPatterns;
      copy.prunable = prunable;
      return copy;
    }

    List<Object> asList() {
      return List.of(
          role,
          ipu,
          stage,
          priority,
          recomputation,
          inPlacePreferences,
          inPlace,
          excludedPatterns,
          prunable);
    }
  }

  private final Fields fields;

  private Settings(Fields fields) {
    this.fields = fields;
  }

  /** Returns the part of a training step that the node belongs to. */
  public Role role() {
    return fields.role;
  }

  /**
   * Returns the IPU that the node is placed on, counted from 0: its virtual graph, in PopART's
   * words.
   */
  public OptionalInt ipu() {
    return fields.ipu;
  }

  /** Returns the node's pipeline stage. */
  public OptionalInt stage() {
    return fields.stage;
  }

  /** Returns the scheduling priority: above 0 it pulls the node earlier, and below 0 later. */
  public double priority() {
    return fields.priority;
  }

  /** Returns whether the user asks for the node's results to be kept, or computed again. */
  public Recomputation recomputation() {
    return fields.recomputation;
  }

  /**
   * Returns priorities for in-place forms by name, in place of the op's own. 0 or less is never.
   */
  public Map<String, Double> inPlacePreferences() {
    return fields.inPlacePreferences;
  }

  /** Returns the in-place form that has been chosen. */
  public Optional<InPlace> inPlace() {
    return fields.inPlace;
  }

  /** Returns the names of the patterns that leave this node alone. */
  public Set<String> excludedPatterns() {
    return fields.excludedPatterns;
  }

  /** Returns whether the node may go when nothing uses its results. */
  public boolean isPrunable() {
    return fields.prunable;
  }

  /**
   * Returns the settings of a node that serves this one, as a gradient does: only the place stays.
   */
  public Settings placeFor(Role newRole) {
    return DEFAULT.changed(
        next -> {
          next.role = newRole;
          next.ipu = fields.ipu;
          next.stage = fields.stage;
        });
  }

  /** Moves the node to another part of the step, and keeps all else. Compare {@link #placeFor}. */
  public Settings withRole(Role newRole) {
    return changed(next -> next.role = newRole);
  }

  /** Places the node on an IPU, counted from 0. */
  public Settings withIpu(int newIpu) {
    return changed(next -> next.ipu = OptionalInt.of(newIpu));
  }

  /** Leaves the node on no IPU. */
  public Settings withoutIpu() {
    return changed(next -> next.ipu = OptionalInt.empty());
  }

  /** Puts the node in a pipeline stage, counted from 0. */
  public Settings withStage(int newStage) {
    return changed(next -> next.stage = OptionalInt.of(newStage));
  }

  /** Leaves the node in no pipeline stage. */
  public Settings withoutStage() {
    return changed(next -> next.stage = OptionalInt.empty());
  }

  /** Sets the scheduling {@link #priority}. */
  public Settings withPriority(double newPriority) {
    return changed(next -> next.priority = newPriority);
  }

  /** Sets what becomes of the node's results where the backward pass needs them. */
  public Settings withRecomputation(Recomputation mark) {
    return changed(next -> next.recomputation = mark);
  }

  /** Replaces the {@link #inPlacePreferences} by a copy of these. */
  public Settings withInPlacePreferences(Map<String, Double> priorities) {
    return changed(
        next -> next.inPlacePreferences = Collections.unmodifiableMap(new TreeMap<>(priorities)));
  }

  /** Marks the node as in place. The caller adds the ordering constraints that make that safe. */
  public Settings withInPlace(InPlace form) {
    return changed(next -> next.inPlace = Optional.of(form));
  }

  /** Takes the in-place mark away, which is always safe. */
  public Settings withoutInPlace() {
    return changed(next -> next.inPlace = Optional.empty());
  }

  /** Replaces the {@link #excludedPatterns} by a copy of these names. */
  public Settings withExcludedPatterns(Set<String> names) {
    return changed(
        next -> next.excludedPatterns = Collections.unmodifiableSet(new TreeSet<>(names)));
  }

  /** Says whether the node may go. Patterns leave alone one that may not. */
  public Settings withPrunable(boolean prunable) {
    return changed(next -> next.prunable = prunable);
  }

  private Settings changed(Consumer<Fields> change) {
    Fields next = fields.copy();
    change.accept(next);
    return new Settings(next);
  }

  /** Returns whether nodes with these and the other settings may become one node. */
  public boolean mayMergeWith(Settings other) {
    return role() == other.role() && ipu().equals(other.ipu()) && stage().equals(other.stage());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings settings && fields.asList().equals(settings.fields.asList());
  }

  @Override
  public int hashCode() {
    return fields.asList().hashCode();
  }

  /** Returns what differs from {@link #DEFAULT}, as {@link GraphText} writes it. */
  @Override
  public String toString() {
    return SettingsText.print(this).strip();
  }
}

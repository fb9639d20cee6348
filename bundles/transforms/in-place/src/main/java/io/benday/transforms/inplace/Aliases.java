package io.benday.transforms.inplace;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a write would spoil, among numbered tensors. It knows nothing of the IR.
 *
 * <p>A writer's result is not linked to what it overwrites. Everything that reads those elements
 * runs before the writer, so the result has them to itself, as if they were new. That keeps a long
 * chain of writers from becoming one large family.
 */
final class Aliases {
  /** Writing over the tensor {@code written} changes elements of the tensor {@code spoiled}. */
  record Clash(int written, int spoiled) {}

  /** Tensors that links connect. Only they can overlap. */
  private static final class Family {
    final List<Integer> members = new ArrayList<>(1);
    final List<Integer> written = new ArrayList<>(0);

    /** Whether a member may hold one element twice, so that its disjoint views come to overlap. */
    boolean repeats;
  }

  private final Budget budget;
  private final Layouts layouts;
  private final @Nullable Family[] families;

  /** Takes each tensor's number of elements. */
  Aliases(long[] sizes, Budget budget) {
    this.budget = budget;
    this.layouts = new Layouts(sizes, budget);
    this.families = new Family[sizes.length];
  }

  /** Returns whether an accepted write may change some element of a tensor. */
  boolean isWritten(int tensor) {
    layouts.propose(Map.of());
    List<Clash> clashes = new ArrayList<>();
    addClashes(familyOf(tensor).written, List.of(tensor), clashes);
    return !clashes.isEmpty();
  }

  /** Returns what writing over a tensor would spoil, the tensor itself included. */
  List<Clash> clashesOfWriting(int tensor) {
    layouts.propose(Map.of());
    List<Clash> clashes = new ArrayList<>();
    addClashes(List.of(tensor), familyOf(tensor).members, clashes);
    return clashes;
  }

  void acceptWriting(int tensor) {
    familyOf(tensor).written.add(tensor);
  }

  /** Returns at least the new clashes of accepted writes, if these tensors were given links. */
  List<Clash> clashesOfLinking(Map<Integer, List<Link>> links) {
    layouts.propose(links);
    Set<Family> joined = new LinkedHashSet<>();
    boolean repeats = gather(links, joined);
    List<Clash> clashes = new ArrayList<>();
    for (Family writing : joined) {
      if (writing.written.isEmpty()) {
        continue;
      }
      budget.spend(joined.size());
      for (Family other : joined) {
        if (repeats || !other.equals(writing)) {
          addClashes(writing.written, other.members, clashes);
        }
      }
    }
    return clashes;
  }

  void acceptLinking(Map<Integer, List<Link>> links) {
    layouts.propose(links);
    layouts.settle();
    Set<Family> joined = new LinkedHashSet<>();
    boolean repeats = gather(links, joined);
    Family largest = new Family();
    for (Family family : joined) {
      largest = family.members.size() > largest.members.size() ? family : largest;
    }
    joined.remove(largest);
    for (Family family : joined) {
      for (int member : family.members) {
        families[member] = largest;
      }
      largest.members.addAll(family.members);
      largest.written.addAll(family.written);
    }
    largest.repeats = repeats;
  }

  /** Collects the families that the links join, and returns whether their union may repeat. */
  private boolean gather(Map<Integer, List<Link>> links, Set<Family> joined) {
    boolean repeats = false;
    Set<Integer> viewed = new LinkedHashSet<>();
    for (Map.Entry<Integer, List<Link>> entry : links.entrySet()) {
      repeats |= !joined.add(familyOf(entry.getKey()));
      for (Link link : entry.getValue()) {
        // Several views of one source, as a split makes, meet its family only once.
        boolean again = link instanceof Link.Whole && !viewed.add(link.source());
        boolean known = !joined.add(familyOf(link.source()));
        repeats |= link.mayRepeat() || (known && !again);
      }
    }
    return repeats || joined.stream().anyMatch(family -> family.repeats);
  }

  private void addClashes(Collection<Integer> written, List<Integer> others, List<Clash> clashes) {
    budget.spend((long) written.size() * others.size());
    for (int target : written) {
      for (int other : others) {
        if (layouts.mayOverlap(target, other)) {
          clashes.add(new Clash(target, other));
        }
      }
    }
  }

  private Family familyOf(int tensor) {
    Family family = families[tensor];
    if (family == null) {
      family = new Family();
      family.members.add(tensor);
      families[tensor] = family;
    }
    return family;
  }
}

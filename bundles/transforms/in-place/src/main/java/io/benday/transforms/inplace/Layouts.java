package io.benday.transforms.inplace;

import io.benday.tensor.ElementMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Knows which memory numbered tensors are made of. One without links has memory of its own. Links
 * are followed only when asked, so linking a tensor moves all views of it at no cost.
 */
final class Layouts {
  private record Piece(int tensor, Region region) {}

  private final long[] sizes;
  private final Budget budget;
  private final Map<Integer, List<Link>> settled = new HashMap<>();
  private Map<Integer, List<Link>> proposed = Map.of();

  /** For each tensor asked about since the links changed, its regions of each owner's memory. */
  private Map<Integer, Map<Integer, List<Region>>> footprints = new HashMap<>();

  Layouts(long[] sizes, Budget budget) {
    this.sizes = sizes;
    this.budget = budget;
  }

  /** Links tensors that had no links, until the next proposal or for good if it is settled. */
  void propose(Map<Integer, List<Link>> links) {
    proposed = links;
    if (!footprints.isEmpty()) {
      footprints = new HashMap<>();
    }
  }

  void settle() {
    settled.putAll(proposed);
    proposed = Map.of();
  }

  /** Returns false only if two tensors share no element. Padding is nobody's. */
  boolean mayOverlap(int one, int other) {
    if (one == other) {
      return sizes[one] > 0;
    }
    Map<Integer, List<Region>> fewer = footprint(one);
    Map<Integer, List<Region>> more = footprint(other);
    return fewer.size() <= more.size() ? meet(fewer, more) : meet(more, fewer);
  }

  private boolean meet(Map<Integer, List<Region>> fewer, Map<Integer, List<Region>> more) {
    for (Map.Entry<Integer, List<Region>> owned : fewer.entrySet()) {
      List<Region> theirs = more.getOrDefault(owned.getKey(), List.of());
      for (Region mine : owned.getValue()) {
        budget.spend(Math.max(1, theirs.size()));
        if (theirs.stream().anyMatch(mine::overlaps)) {
          return true;
        }
      }
    }
    return false;
  }

  private Map<Integer, List<Region>> footprint(int tensor) {
    return sizes[tensor] == 0 ? Map.of() : footprints.computeIfAbsent(tensor, this::trace);
  }

  private Map<Integer, List<Region>> trace(int tensor) {
    Map<Integer, List<Region>> footprint = new HashMap<>();
    Deque<Piece> pieces = new ArrayDeque<>();
    pieces.push(new Piece(tensor, Region.whole(sizes[tensor])));
    while (!pieces.isEmpty()) {
      Piece piece = pieces.pop();
      shorten(piece.tensor);
      List<Link> links = proposed.getOrDefault(piece.tensor, settled.get(piece.tensor));
      if (links == null) {
        footprint.computeIfAbsent(piece.tensor, _ -> new ArrayList<>(1)).add(piece.region);
        continue;
      }
      budget.spend(links.size());
      for (Link link : links) {
        for (Region region : link.follow(piece.region, budget)) {
          pieces.push(new Piece(link.source(), region));
        }
      }
    }
    return footprint;
  }

  /**
   * Links a view of a view straight to the latter's source, which halves paths as they are used.
   */
  private void shorten(int tensor) {
    Link.Whole outer = settledView(tensor);
    Link.Whole inner = outer == null ? null : settledView(outer.source());
    if (outer != null && inner != null) {
      Optional<ElementMap> both = inner.map().then(outer.map());
      both.ifPresent(map -> settled.put(tensor, List.of(new Link.Whole(inner.source(), map))));
    }
  }

  private Link.@Nullable Whole settledView(int tensor) {
    List<Link> links = settled.getOrDefault(tensor, List.of());
    return !links.isEmpty() && links.getFirst() instanceof Link.Whole view ? view : null;
  }
}

package io.benday.devices.cpu.plan;

import io.benday.ir.InPlace;
import io.benday.ir.Node;
import io.benday.tensor.ElementMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Honours in-place marks, by laying some blocks inside others: a modifier's result over its input,
 * and a concatenation's parts in its result, which then needs no step.
 *
 * <p>A mark is only a wish here. It is granted where the step is the last to touch the block, in
 * the order in which the steps really run. So neither lazy views, nor steps that {@link
 * StateWrites} puts off, nor a mark that lacks its constraints can change a result.
 */
final class Sharing {
  /** A place inside another block. */
  record Home(Storage.Block block, int offset) {}

  private final List<Step> steps = new ArrayList<>();
  private final Map<Storage.Block, Home> homes = new HashMap<>();

  /** The blocks that have homes, each before its host. */
  private final List<Storage.Block> guests = new ArrayList<>();

  private final Map<Storage, Integer> lastTouch = new HashMap<>();

  private Sharing() {}

  static Sharing none(List<Step> all) {
    Sharing sharing = new Sharing();
    sharing.steps.addAll(all);
    return sharing;
  }

  /**
   * Takes what must outlive the steps, and a way to ask where a node's inputs lie in its result.
   */
  static Sharing of(
      List<Step> all,
      List<Storage> kept,
      StateWrites.Overlap overlap,
      Function<Node, List<ElementMap>> placements) {
    Sharing sharing = new Sharing();
    for (int index = 0; index < all.size(); index++) {
      for (Storage storage : all.get(index).touches()) {
        sharing.lastTouch.put(storage, index);
      }
    }
    kept.forEach(sharing.lastTouch::remove);
    for (int index = 0; index < all.size(); index++) {
      Step step = all.get(index);
      InPlace form = step.node().settings().inPlace().orElse(null);
      boolean needless = false;
      if (form != null && step instanceof Step.Fast fast && !fast.copiesAView()) {
        if (form.overwritten().isPresent()) {
          sharing.overwrite(fast, index, form.overwritten().getAsInt(), overlap);
        } else {
          needless = sharing.join(fast, index, placements.apply(fast.node()));
        }
      }
      if (!needless) {
        sharing.steps.add(step);
      }
    }
    sharing.settle();
    return sharing;
  }

  /** Returns the steps that are still needed. */
  List<Step> steps() {
    return steps;
  }

  boolean isEmpty() {
    return homes.isEmpty();
  }

  /** Returns the storage that is allocated for this one: itself, or a block that it lies in. */
  Storage hostOf(Storage storage) {
    Home home = homes.get(storage);
    return home == null ? storage : home.block;
  }

  /** Gives the other blocks their offsets, once their hosts have theirs. */
  void placeGuests() {
    homes.forEach((guest, home) -> guest.offset = home.block.offset + home.offset);
  }

  private void overwrite(Step.Fast step, int index, int input, StateWrites.Overlap overlap) {
    Storage.Block old = spentBlock(step, index, input);
    if (old != null
        && step.outputs().getFirst() instanceof Storage.Block result
        && old.size == result.size
        && step.touches().stream().filter(old::equals).count() == 1
        && overlap.allows(step, input, 0)) {
      lodge(old, new Home(result, 0));
    }
  }

  /** Returns whether the inputs now make up the result where they lie. */
  private boolean join(Step.Fast step, int index, List<ElementMap> placements) {
    if (placements.isEmpty() || !(step.outputs().getFirst() instanceof Storage.Block result)) {
      return false;
    }
    List<Storage.Block> parts = new ArrayList<>();
    Set<Storage.Block> distinct = new HashSet<>();
    for (int input = 0; input < placements.size(); input++) {
      Storage.Block part = spentBlock(step, index, input);
      if (part == null || !distinct.add(part) || !placements.get(input).isContiguous()) {
        return false;
      }
      parts.add(part);
    }
    if (parts.stream().mapToLong(part -> part.size).sum() != result.size) {
      return false;
    }
    for (int input = 0; input < parts.size(); input++) {
      lodge(parts.get(input), new Home(result, (int) placements.get(input).offset()));
    }
    return true;
  }

  /** Returns an input's block, if the input is all of it, in order, and no later step needs it. */
  private Storage.@Nullable Block spentBlock(Step.Fast step, int index, int input) {
    Place place = input >= 0 && input < step.inputs().size() ? step.inputs().get(input) : null;
    return place != null
            && place.storage() instanceof Storage.Block block
            && place.isDense()
            && step.node().input(input).shape().size() == block.size
            && lastTouch.getOrDefault(block, -1) == index
        ? block
        : null;
  }

  private void lodge(Storage.Block guest, Home home) {
    homes.put(guest, home);
    guests.add(guest);
  }

  /** Points each guest straight at its outermost host. */
  private void settle() {
    for (Storage.Block guest : guests.reversed()) {
      Home near = Objects.requireNonNull(homes.get(guest));
      Home far = homes.get(near.block);
      if (far != null) {
        homes.put(guest, new Home(far.block, far.offset + near.offset));
      }
    }
  }
}

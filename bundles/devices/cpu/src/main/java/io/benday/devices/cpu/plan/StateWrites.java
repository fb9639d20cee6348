package io.benday.devices.cpu.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets a step whose only purpose is to compute updates, as an optimizer's is, write them straight
 * into the state. That saves their room in the arena, and a pass over every weight.
 *
 * <p>Such steps are put off until all others have run, so that everything else still reads the old
 * state, and a run that fails or is cancelled still changes nothing.
 *
 * @param steps the other steps, in their order
 * @param writers the steps that were put off
 * @param copies the updates that are still copied, from where they were computed
 */
record StateWrites(List<Step> steps, List<Step> writers, List<CpuPlan.Update> copies) {

  /** Says whether a step's kernel lets an output overwrite an input. */
  interface Overlap {
    boolean allows(Step.Fast step, int input, int output);
  }

  static StateWrites of(
      List<Step> all, List<Place> outputs, List<CpuPlan.Update> updates, Overlap overlap) {
    Map<Storage, Integer> touches = new HashMap<>();
    Stream.of(
            all.stream().flatMap(step -> step.touches().stream().distinct()),
            outputs.stream().map(Place::storage),
            updates.stream().map(update -> update.value().storage()))
        .flatMap(storages -> storages)
        .forEach(storage -> touches.merge(storage, 1, Integer::sum));
    // A block that one step writes and one update reads whole is touched twice.
    Map<Storage, CpuPlan.Update> purposes = new HashMap<>();
    for (CpuPlan.Update update : updates) {
      if (update.value().storage() instanceof Storage.Block block
          && touches.getOrDefault(block, 0) == 2
          && update.target().type().equals(update.type())
          && block.size == update.target().shape().size()) {
        purposes.put(block, update);
      }
    }

    List<Step.Fast> candidates = new ArrayList<>();
    for (Step step : all) {
      if (step instanceof Step.Fast fast && purposes.keySet().containsAll(fast.outputs())) {
        candidates.add(fast);
      }
    }
    Map<Storage, Integer> lateReaders = new HashMap<>();
    candidates.forEach(
        step ->
            step.touches().stream()
                .distinct()
                .forEach(read -> lateReaders.merge(read, 1, Integer::sum)));

    Set<Step> putOff = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Step> writers = new ArrayList<>();
    Set<CpuPlan.Update> copies = new LinkedHashSet<>(updates);
    for (Step.Fast step : candidates) {
      List<CpuPlan.Update> own =
          step.outputs().stream()
              .map(block -> Objects.requireNonNull(purposes.get(block)))
              .toList();
      List<Storage> targets =
          own.stream().<Storage>map(update -> new Storage.Stored(update.target())).toList();
      if (IntStream.range(0, targets.size())
          .allMatch(i -> mayWrite(step, i, targets.get(i), lateReaders, overlap))) {
        putOff.add(step);
        writers.add(step.writingTo(targets));
        own.forEach(copies::remove);
      }
    }
    return new StateWrites(
        all.stream().filter(step -> !putOff.contains(step)).toList(), writers, List.copyOf(copies));
  }

  /**
   * The target must be read by this step, in a way that its kernel allows, and by no other late
   * one.
   */
  private static boolean mayWrite(
      Step.Fast step,
      int output,
      Storage target,
      Map<Storage, Integer> lateReaders,
      Overlap overlap) {
    boolean reads = false;
    for (int input = 0; input < step.inputs().size(); input++) {
      Place place = step.inputs().get(input);
      if (place != null && place.storage().equals(target)) {
        reads = true;
        if (place.view() != null || !overlap.allows(step, input, output)) {
          return false;
        }
      }
    }
    return reads && lateReaders.getOrDefault(target, 0) == 1;
  }
}

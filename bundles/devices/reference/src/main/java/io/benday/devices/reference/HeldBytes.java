package io.benday.devices.reference;

import io.benday.device.MemorySample;
import io.benday.devices.reference.ReferencePlan.Step;
import io.benday.ir.Node;
import io.benday.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts the elements that a plan holds at one time. Memory lives as long as any who share it. */
final class HeldBytes {
  private HeldBytes() {}

  /** Returns what is held while each step runs. */
  static List<MemorySample> of(List<Step> steps) {
    Map<Value, Integer> lastNeeded = lastNeeded(steps);
    Set<Value> unwritable = new HashSet<>();
    long[] freedAfter = new long[steps.size() + 1];
    long held = 0;
    List<MemorySample> samples = new ArrayList<>();
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      List<Value> lenders = step.sharing().lenders(step.node());
      boolean writes = step.sharing() instanceof Sharing.Overwriting;
      boolean foreign =
          lenders.stream().anyMatch(v -> v.kind() != Value.Kind.RESULT || unwritable.contains(v));
      for (Value output : step.node().outputs()) {
        boolean borrows =
            writes ? !foreign && output.equals(step.node().output(0)) : !lenders.isEmpty();
        if (!borrows) {
          held += bytesOf(output);
          freedAfter[lastNeeded.getOrDefault(output, steps.size())] += bytesOf(output);
        } else if (foreign
            || bytesOf(output) > lenders.stream().mapToLong(HeldBytes::bytesOf).sum()) {
          unwritable.add(output);
        }
      }
      samples.add(new MemorySample(step.node(), held));
      held -= freedAfter[index];
    }
    return samples;
  }

  /** Leaves out what is needed when the run ends. */
  private static Map<Value, Integer> lastNeeded(List<Step> steps) {
    Map<Value, Integer> last = new HashMap<>();
    for (int index = steps.size() - 1; index >= 0; index--) {
      Step step = steps.get(index);
      Node node = step.node();
      for (Value dead : step.dead()) {
        last.merge(dead, index, Math::max);
      }
      int end =
          node.outputs().stream()
              .mapToInt(output -> output.isExported() ? steps.size() : last.getOrDefault(output, 0))
              .max()
              .orElse(index);
      for (Value lender : step.sharing().lenders(node)) {
        last.merge(lender, lender.isExported() ? steps.size() : end, Math::max);
      }
    }
    return last;
  }

  /** A dynamic node's results have no size until they are computed, so they are not counted. */
  private static long bytesOf(Value value) {
    return value.type().isStatic() ? value.tensorType().byteSize() : 0;
  }
}

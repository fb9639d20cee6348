package io.benday.spark.cluster;

import io.benday.session.Gradients;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The tasks' contributions on their way up Spark's aggregation tree.
 *
 * <p>Spark combines them as they arrive, and float addition is not associative. So a group is
 * averaged only when it is whole, in the order of its tasks, and then the groups in theirs. The
 * groups are those of a tree of depth 2; under another tree only more bytes would travel.
 */
final class Tally implements Serializable {
  static final int DEPTH = 2;
  private static final long serialVersionUID = 1L;

  private final int tasks;
  private final int groups;
  private final Map<Integer, byte[]> byTask = new HashMap<>();
  private final Map<Integer, byte[]> byGroup = new TreeMap<>();

  Tally(int tasks) {
    this.tasks = tasks;
    int fanIn = Math.max(2, (int) Math.ceil(Math.sqrt(tasks)));
    groups = tasks > fanIn + Math.ceilDiv(tasks, fanIn) ? tasks / fanIn : tasks;
  }

  Tally add(int task, byte[] contribution) {
    byTask.put(task, contribution);
    int group = task % groups;
    for (int member = group; member < tasks; member += groups) {
      if (!byTask.containsKey(member)) {
        return this;
      }
    }
    List<byte[]> parts = new ArrayList<>();
    for (int member = group; member < tasks; member += groups) {
      parts.add(byTask.remove(member));
    }
    byGroup.put(
        group, parts.size() == 1 ? contribution : Contribution.encode(Contribution.mean(parts)));
    return this;
  }

  Tally merge(Tally other) {
    byGroup.putAll(other.byGroup);
    other.byTask.forEach(this::add);
    return this;
  }

  Gradients mean() {
    return Contribution.mean(List.copyOf(byGroup.values()));
  }
}

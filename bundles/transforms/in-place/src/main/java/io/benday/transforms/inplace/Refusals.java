package io.benday.transforms.inplace;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.transforms.inplace.Proposal.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** The reasons to turn a form down, other than a cycle. */
final class Refusals {
  private final boolean pipelined;
  private final Map<Value, Boolean> crossings = new HashMap<>();

  Refusals(Graph graph) {
    this.pipelined = graph.isPipelined();
  }

  /** What outlasts the run keeps its data. A fed input does not, as devices write only a copy. */
  boolean forbidWriting(Value value, Proposal writer) {
    return value.isExported()
        || (value.kind() != Value.Kind.RESULT && value.kind() != Value.Kind.INPUT)
        || (writer.origin() != Origin.MARKED && crossesStages(value));
  }

  /** Returns whether a view may not take this value as an input or an output. */
  boolean forbidSharing(Value value, Proposal view) {
    return view.origin() != Origin.MARKED
        && value.kind() == Value.Kind.RESULT
        && crossesStages(value);
  }

  /**
   * Returns whether a writer may not wait for a reader. Waiting for a later part of the training
   * step would hold on to more memory than writing in place saves.
   */
  boolean forbidWaiting(Proposal writer, Node reader) {
    Settings waits = writer.node().settings();
    Settings first = reader.settings();
    boolean laterStage = first.stage().orElse(0) > waits.stage().orElse(0);
    boolean laterRole = first.role().compareTo(waits.role()) > 0;
    return switch (writer.origin()) {
      case MARKED -> laterStage;
      case PREFERRED -> laterStage || laterRole;
      case OFFERED -> laterStage || laterRole || first.priority() < waits.priority();
    };
  }

  /** Stages work on different micro-batches at one time, so no order holds between them. */
  private boolean crossesStages(Value value) {
    return pipelined
        && !value.uses().isEmpty()
        && crossings.computeIfAbsent(value, Refusals::isInSeveralStages);
  }

  private static boolean isInSeveralStages(Value value) {
    OptionalInt home = value.producer().orElse(value.uses().getFirst().node()).settings().stage();
    return value.uses().stream().anyMatch(use -> !use.node().settings().stage().equals(home));
  }
}

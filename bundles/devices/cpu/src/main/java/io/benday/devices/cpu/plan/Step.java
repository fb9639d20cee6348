package io.benday.devices.cpu.plan;

import io.benday.cpu.Routine;
import io.benday.ir.Node;
import io.benday.tensor.Datum;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a plan does. */
sealed interface Step {
  /** Returns the node that its time is charged to. */
  Node node();

  /** Returns the name that the profile shows. */
  String kernelName();

  /** Returns all that it reads or writes, which must stay alive until it has run. */
  List<Storage> touches();

  void run(Run run);

  /** Runs a node by its op's own definition, on ordinary tensors outside the arena. */
  record Plain(Node node, List<@Nullable Place> inputs, List<Storage.Slot> outputs)
      implements Step {
    @Override
    public String kernelName() {
      return "plain";
    }

    @Override
    public List<Storage> touches() {
      return storages(inputs, outputs);
    }

    @Override
    public void run(Run run) {
      List<@Nullable Datum> operands = new ArrayList<>(inputs.size());
      for (Place input : inputs) {
        operands.add(input == null ? null : input.datum(run));
      }
      List<Datum> results = run.evaluator().evaluate(node, operands);
      for (int index = 0; index < results.size(); index++) {
        run.slots[outputs.get(index).index()] = run.detached(results.get(index));
      }
    }
  }

  /** Runs a prepared kernel, whose results and scratch lie in the arena. */
  record Fast(
      Node node,
      String kernelName,
      Routine routine,
      List<@Nullable Place> inputs,
      List<? extends Storage> outputs,
      Storage.Block scratch)
      implements Step {
    /** The kernel name of a step that copies a view's elements into row-major order. */
    static final String VIEW_COPY = "StridedCopy";

    /**
     * Such a step is only charged to its node: it has other inputs, and the mark is not its own.
     */
    boolean copiesAView() {
      return kernelName.equals(VIEW_COPY);
    }

    Fast writingTo(List<Storage> targets) {
      return new Fast(node, kernelName, routine, inputs, targets, scratch);
    }

    @Override
    public List<Storage> touches() {
      List<Storage> all = storages(inputs, outputs);
      if (scratch.size > 0) {
        all.add(scratch);
      }
      return all;
    }

    @Override
    public void run(Run run) {
      routine.run(new StepFrame(this, run));
    }
  }

  private static List<Storage> storages(
      List<@Nullable Place> inputs, List<? extends Storage> outputs) {
    List<Storage> all = new ArrayList<>(outputs);
    for (Place input : inputs) {
      if (input != null) {
        all.add(input.storage());
      }
    }
    return all;
  }
}

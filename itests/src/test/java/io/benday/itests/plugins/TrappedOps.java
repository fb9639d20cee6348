package io.benday.itests.plugins;

import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Assembly;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.op.Stochastic;
import io.benday.op.TrainingAware;
import io.benday.op.View;
import io.benday.plugin.Extension;
import io.benday.tensor.ElementMap;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Ops that give back their input, and between them have every capability. */
final class TrappedOps {
  private TrappedOps() {}

  static List<Extension> all(Trap trap) {
    return List.of(
        new Plain("Plain", trap),
        new Plain("Fast", trap),
        new Viewed(trap),
        new Assembled(trap),
        new Composite(trap),
        new Drawn(trap),
        new Moving(trap));
  }

  static OpId id(String type) {
    return new OpId("com.example", type, 1);
  }

  abstract static class Same implements OpDefinition, Differentiable {
    final Trap trap;
    private final String type;

    Same(String type, Trap trap) {
      this.type = type;
      this.trap = trap;
    }

    @Override
    public OpId id() {
      return TrappedOps.id(type);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return trap.pass("infer", List.of(operands.floating(0)));
    }

    @Override
    public boolean hasSideEffects() {
      return trap.pass("hasSideEffects", false);
    }

    @Override
    public void differentiate(Backward pass) {
      pass.contribute(0, trap.pass("differentiate", pass.outputGradient(0)));
    }

    @Override
    public boolean isDifferentiable(int input) {
      return trap.pass("isDifferentiable", input == 0);
    }
  }

  static class Plain extends Same implements PlainKernel, Foldable, Elementwise, Modifier {
    Plain(String type, Trap trap) {
      super(type, trap);
    }

    @Override
    public void evaluate(Invocation call) {
      call.setOutput(0, trap.pass("evaluate", call.input(0).copy()));
    }

    @Override
    public List<Value> fold(Expansion expansion) {
      return trap.pass("fold", List.of());
    }

    @Override
    public boolean isElementwise(Operands operands) {
      return trap.pass("isElementwise", true);
    }

    @Override
    public List<Offer> inPlaceForms(Operands operands) {
      return trap.pass("inPlaceForms", Modifier.super.inPlaceForms(operands));
    }
  }

  static class Viewed extends Same implements View {
    Viewed(Trap trap) {
      super("Viewed", trap);
    }

    @Override
    public ElementMap elementMap(Operands operands, int output) {
      return trap.pass("elementMap", ElementMap.dense(operands.shape(0)));
    }
  }

  private static final class Assembled extends Same implements Assembly, PlainKernel {
    Assembled(Trap trap) {
      super("Assembled", trap);
    }

    @Override
    public List<ElementMap> placements(Operands operands) {
      return trap.pass("placements", List.of(ElementMap.dense(operands.shape(0))));
    }

    @Override
    public void evaluate(Invocation call) {
      call.setOutput(0, call.input(0).copy());
    }
  }

  static class Composite extends Same implements Decomposable {
    Composite(Trap trap) {
      super("Composite", trap);
    }

    @Override
    public List<Value> decompose(Expansion parts) {
      return trap.pass("decompose", List.of(parts.input(0)));
    }
  }

  /** It asks for its shape, so each new plan draws it again. */
  private static final class Drawn extends Same implements Stochastic {
    Drawn(Trap trap) {
      super("Drawn", trap);
    }

    @Override
    public List<Value> draw(Expansion parts, Supplier<Value> key, boolean training) {
      return trap.pass("draw", List.of(parts.reshape(parts.input(0), parts.shape(0).dims())));
    }
  }

  /** Its second input is a running statistic. */
  private static final class Moving extends Plain implements TrainingAware {
    Moving(Trap trap) {
      super("Moving", trap);
    }

    @Override
    public boolean isRunningState(int input) {
      return trap.pass("isRunningState", input == 1);
    }

    @Override
    public Optional<Value> nextState(Emitter emitter, Node node, int input) {
      return trap.pass("nextState", Optional.of(emitter.scale(node.input(1), 0.5)));
    }

    @Override
    public List<Value> forInference(Expansion parts) {
      return trap.pass("forInference", List.of(parts.input(0)));
    }
  }
}

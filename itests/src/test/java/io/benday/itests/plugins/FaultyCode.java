package io.benday.itests.plugins;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.tensor.ValueType;
import io.benday.tile.Target;
import java.util.List;
import java.util.Set;

/** The classes of the bundles that {@link FaultyBundlesIT} installs. */
public final class FaultyCode {
  private FaultyCode() {}

  /** Its bundle does not import the package that its kernel uses. */
  public static final class Unlinked implements OpDefinition, PlainKernel {
    @Override
    public OpId id() {
      return new OpId("com.example", "Unlinked", 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.floating(0));
    }

    @Override
    public void evaluate(Invocation call) {
      call.output(0).mapFrom(call.input(0), _ -> Target.class.getName().length());
    }
  }

  /** Recurses without end in each of its tasks. */
  public static final class Bottomless implements CpuKernel {
    @Override
    public Set<OpId> ops() {
      return Set.of(OpId.onnx("Hardmax"));
    }

    @Override
    public Routine prepare(Setup setup) {
      return frame -> frame.parallel(4, (index, _) -> depth(index));
    }

    private static long depth(long level) {
      return level < 0 ? 0 : 1 + depth(level + 1);
    }
  }

  /** Has each Hardmax read its own result. */
  public static final class Knot implements Transform {
    @Override
    public String name() {
      return "Knot";
    }

    @Override
    public Set<Phase> phases() {
      return Set.of(Phase.PLACE);
    }

    @Override
    public void apply(Compilation compilation) {
      for (Node node : compilation.graph().nodes()) {
        if (node.is("Hardmax")) {
          node.setInput(0, node.output(0));
        }
      }
    }
  }
}

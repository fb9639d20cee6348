package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Transform;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * Gives MatMulInteger and ConvInteger to the float kernels, where that is exact: floats hold every
 * integer up to 2^24. The inputs, less their zero point, span 0 and at most 255 more, so no part of
 * a sum exceeds 255 times the positive weights' total, or the negative ones'.
 */
@Component(service = Transform.class)
public final class IntegerProductsInFloats extends CpuPass {
  private static final long EXACT_UP_TO = 1 << 24;
  private static final long STEPS = 255;

  @Override
  void rewrite(Editor editor) {
    Map<Node, Rounding.Dynamic> dynamics = new HashMap<>();
    for (Node node : editor.schedule()) {
      if ((node.is("MatMulInteger") || node.is("ConvInteger"))
          && editor.isFree(node)
          && node.input(0).shape().rank() >= 2
          && node.input(1).shape().rank() >= 2
          && hasOneZeroPoint(node, 0)
          && Rounding.hasItsOps(editor)
          && editor.hasBuiltIn("Cast", "Conv", "MatMul", "Reshape")) {
        new Rewrite(editor, node, editor.emitterFor(node), dynamics).run();
      }
    }
  }

  private static boolean hasOneZeroPoint(Node node, int side) {
    return !node.hasInput(side + 2) || node.input(side + 2).shape().size() == 1;
  }

  private record Rewrite(
      Editor editor, Node node, Emitter emitter, Map<Node, Rounding.Dynamic> dynamics) {
    void run() {
      boolean isMatrix = node.is("MatMulInteger");
      Optional<CentredWeights> weights = constantWeights(isMatrix);
      if (weights.isEmpty() && !(isMatrix && hasOneZeroPoint(node, 1))) {
        return;
      }
      long largest =
          STEPS
              * weights.map(CentredWeights::heaviest).orElse(STEPS * node.input(0).shape().dim(-1));
      if (largest > EXACT_UP_TO) {
        return;
      }
      Value left = centred(0);
      Value right =
          weights.isEmpty()
              ? centred(1)
              : weights.get().data().map(emitter::constant).orElse(node.input(1));
      Value sums =
          isMatrix
              ? emitter.op(CpuOps.MATMUL, left, right).output()
              : emitter
                  .op("Conv", left, right)
                  .with(node.attributes())
                  .with(CpuOps.EXACT, true)
                  .output();
      Value integers = emitter.cast(sums, DataType.INT32);
      editor.replace(node, emitter, integers);
      for (Value.Use use : List.copyOf(integers.uses())) {
        keepInFloats(use.node(), sums, EXACT_UP_TO - largest);
      }
    }

    private Optional<CentredWeights> constantWeights(boolean isMatrix) {
      Optional<Tensor> zeros =
          node.hasInput(3) ? node.input(3).constant() : Optional.of(Tensor.of(new long[1]));
      return node.input(1)
          .constant()
          .filter(codes -> zeros.isPresent() && (!isMatrix || codes.shape().rank() == 2))
          .map(
              codes ->
                  CentredWeights.of(
                      codes,
                      Arrays.stream(zeros.orElseThrow().toLongArray()).boxed().toList(),
                      isMatrix));
    }

    /** Returns one side's codes less their zero point, without making the codes where it can. */
    private Value centred(int side) {
      Value codes = node.input(side);
      Value zero = node.hasInput(side + 2) ? node.input(side + 2) : null;
      Node source =
          codes.producer().filter(producer -> editor.mayJoin(producer, node)).orElse(null);
      if (source != null
          && source.is("DynamicQuantizeLinear")
          && source.outputs().size() == 3
          && source.output(2).equals(zero)) {
        return dynamics.computeIfAbsent(source, this::spellDynamic).steps();
      }
      if (zero == null || Spellings.scalar(zero).isPresent()) {
        Optional<Node> quantiser = Rounding.quantiserOf(editor, codes, node);
        if (quantiser.isPresent()) {
          return Rounding.steps(emitter, quantiser.get(), Rounding.number(node, side + 2));
        }
      }
      Value floats = emitter.cast(codes, DataType.FLOAT32);
      return zero == null
          ? floats
          : emitter.sub(floats, emitter.reshape(emitter.cast(zero, DataType.FLOAT32)));
    }

    private Rounding.Dynamic spellDynamic(Node source) {
      Rounding.Dynamic dynamic = Rounding.dynamic(editor.emitterFor(source), source.input(0));
      editor.graph().replaceUses(source.output(1), dynamic.scale());
      return dynamic;
    }

    /**
     * Bypasses a reader's Cast to floats, also where it first adds a bias that there is room for.
     */
    private void keepInFloats(Node reader, Value sums, long room) {
      if (!editor.isFree(reader) || !reader.orderedAfter().isEmpty()) {
        return;
      }
      if (castsToFloats(reader)) {
        editor.replace(reader, editor.emitterFor(reader), sums);
      } else if (reader.is("Add") && isConstantWithin(reader.input(1), room)) {
        editor
            .soleReader(reader)
            .filter(Rewrite::castsToFloats)
            .ifPresent(
                cast -> {
                  Emitter adding = editor.emitterFor(cast);
                  editor.replace(
                      cast,
                      adding,
                      adding.add(sums, adding.cast(reader.input(1), DataType.FLOAT32)));
                });
      }
    }

    private static boolean castsToFloats(Node node) {
      return node.is("Cast") && node.output(0).dataType() == DataType.FLOAT32;
    }

    private static boolean isConstantWithin(Value value, long limit) {
      return value
          .producer()
          .filter(node -> node.is("Reshape"))
          .map(node -> node.input(0))
          .orElse(value)
          .constant()
          .filter(data -> Arrays.stream(data.toLongArray()).allMatch(n -> Math.abs(n) <= limit))
          .isPresent();
    }
  }
}

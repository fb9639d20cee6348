package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.ops.FusedAttention;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.NodeDraft;
import io.benday.op.Operands;
import io.benday.pass.Transform;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Fuses {@code MatMul(Softmax(MatMul(q, k) + mask), v)}, with the scalings that exporters put on
 * either factor or on the scores, and PyTorch's guard against rows that are wholly masked.
 */
@Component(service = Transform.class)
public final class FuseAttention extends CpuPass {
  /** A value before it was multiplied by constants, and their product. */
  private record Unscaled(Value value, double scale) {}

  @Override
  void rewrite(Editor editor) {
    for (Node node : editor.schedule()) {
      if (node.is("MatMul") && editor.isFreeFloat(node)) {
        Optional<Value> guarded = beforeNanGuard(editor, node);
        Optional<Node> softmax =
            guarded.isPresent()
                ? guarded.get().producer().filter(n -> n.is("Softmax") && editor.mayJoin(n, node))
                : editor.soleProducer(node.input(0), "Softmax", node);
        softmax
            .filter(FuseAttention::isOverLastAxis)
            .ifPresent(found -> fuse(editor, node, found, guarded.isPresent()));
      }
    }
  }

  /** Returns p, where the product's left factor is {@code Where(IsNaN(p), 0, p)}. */
  private static Optional<Value> beforeNanGuard(Editor editor, Node mix) {
    return editor
        .soleProducer(mix.input(0), "Where", mix)
        .filter(where -> Spellings.scalar(where.input(1)).orElse(1) == 0)
        .filter(where -> where.output(0).type().equals(where.input(2).type()))
        .filter(
            where ->
                editor
                    .soleProducer(where.input(0), "IsNaN", mix)
                    .filter(test -> test.input(0).equals(where.input(2)))
                    .isPresent())
        .map(where -> where.input(2))
        .filter(weights -> !weights.isExported() && weights.uses().size() == 2);
  }

  private static boolean isOverLastAxis(Node softmax) {
    return CpuOps.softmaxAxis(Operands.of(softmax)) == softmax.input(0).shape().rank() - 1;
  }

  private static void fuse(Editor editor, Node mix, Node softmax, boolean zeroNaN) {
    Optional<Node> masking =
        editor.soleProducer(softmax.input(0), "Add", mix).filter(Spellings::covers);
    if (masking.isEmpty()) {
      fuse(editor, mix, softmax.input(0), null, zeroNaN);
    } else if (!fuse(editor, mix, masking.get().input(0), masking.get().input(1), zeroNaN)) {
      fuse(editor, mix, masking.get().input(1), masking.get().input(0), zeroNaN);
    }
  }

  private static boolean fuse(
      Editor editor, Node mix, Value scores, @Nullable Value mask, boolean zeroNaN) {
    Unscaled raw = unscaled(editor, scores, mix);
    Node product = editor.soleProducer(raw.value, "MatMul", mix).orElse(null);
    if (product == null || !scores.type().equals(mix.input(0).type())) {
      return false;
    }
    Unscaled q = unscaled(editor, product.input(0), mix);
    Unscaled k = unscaled(editor, product.input(1), mix);
    Value v = mix.input(1);
    if (Stream.of(q.value, k.value, v).anyMatch(factor -> factor.shape().rank() < 2)
        || !q.value.shape().withDim(-1, v.shape().dim(-1)).equals(mix.output(0).shape())) {
      return false;
    }
    Optional<Node> swap = swapOfHeadsAndQueries(editor, mix);
    Node last = swap.orElse(mix);
    Emitter emitter = editor.emitterFor(last);
    NodeDraft attention =
        emitter
            .op(CpuOps.ATTENTION, q.value, k.value, v, mask)
            .with("scale", (float) (raw.scale * q.scale * k.scale))
            .with("zeroNaN", zeroNaN);
    editor.replace(
        last, emitter, (swap.isPresent() ? attention.with("byQuery", true) : attention).output());
    return true;
  }

  /** Returns the Transpose with which the heads are joined again, if nothing else reads them. */
  private static Optional<Node> swapOfHeadsAndQueries(Editor editor, Node mix) {
    int rank = mix.output(0).shape().rank();
    return editor
        .soleReader(mix)
        .filter(reader -> rank > 2 && Editor.transposes(reader, FusedAttention.swap(rank)));
  }

  private static Unscaled unscaled(Editor editor, Value value, Node mix) {
    Optional<Node> scale =
        value
            .producer()
            .filter(n -> n.is(Spellings.SCALE) && value.hasSingleUse() && editor.mayJoin(n, mix));
    if (scale.isPresent()) {
      return new Unscaled(scale.get().input(0), scale.get().attributes().getFloat("scale", 1));
    }
    Node node =
        editor
            .soleProducer(value, "Mul", mix)
            .or(() -> editor.soleProducer(value, "Div", mix))
            .orElse(null);
    for (int side = 0; node != null && side < (node.is("Mul") ? 2 : 1); side++) {
      OptionalDouble factor = Spellings.scalar(node.input(1 - side));
      if (factor.isPresent() && node.input(side).type().equals(value.type())) {
        return new Unscaled(
            node.input(side), node.is("Mul") ? factor.getAsDouble() : 1 / factor.getAsDouble());
      }
    }
    return new Unscaled(value, 1);
  }
}

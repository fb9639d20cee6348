package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.devices.cpu.ops.Activation;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.NodeDraft;
import io.benday.pass.Transform;
import io.benday.tensor.Shape;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Folds the bias, residual and activation that follow a matmul or convolution into its tiles. */
@Component(service = Transform.class)
public final class FuseEpilogues extends CpuPass {
  public FuseEpilogues() {
    super("ChannelsLast", "FuseAttention", "TransposeFactors");
  }

  @Override
  void rewrite(Editor editor) {
    for (Node node : editor.schedule()) {
      if (!editor.isFreeFloat(node)) {
        continue;
      }
      if (node.is("Gemm") && editor.hasBuiltIn("Add", "Mul")) {
        fuse(editor, separateGemm(editor, node));
      } else if (node.is(CpuOps.CONV)
          || (node.is("MatMul")
              && node.reads().stream().allMatch(factor -> factor.shape().rank() >= 2))) {
        fuse(editor, node);
      }
    }
  }

  /** Spells a Gemm as a bare product and what follows it, so that those fuse as any others do. */
  private static Node separateGemm(Editor editor, Node gemm) {
    Emitter emitter = editor.emitterFor(gemm);
    Attributes attributes = gemm.attributes();
    Value product =
        emitter
            .op(CpuOps.MATMUL, gemm.input(0), gemm.input(1))
            .with("transA", attributes.getFlag("transA", false))
            .with("transB", attributes.getFlag("transB", false))
            .output();
    Value result = scaled(emitter, product, attributes.getFloat("alpha", 1));
    float beta = attributes.getFloat("beta", 1);
    if (gemm.hasInput(2) && beta != 0) {
      result = emitter.add(result, scaled(emitter, gemm.input(2), beta));
    }
    editor.replace(gemm, emitter, result);
    return product.producer().orElseThrow();
  }

  private static Value scaled(Emitter emitter, Value value, float factor) {
    return factor == 1 ? value : emitter.scale(value, factor);
  }

  private static void fuse(Editor editor, Node product) {
    Value bias = product.hasInput(CpuOps.BIAS) ? product.input(CpuOps.BIAS) : null;
    Value residual = null;
    Activation activation = Activation.NONE;
    Shape shape = product.output(0).shape();
    Node last = product;
    while (activation.equals(Activation.NONE)) {
      Node next = editor.soleReader(last).filter(Spellings::covers).orElse(null);
      if (next == null || !next.output(0).type().equals(product.output(0).type())) {
        break;
      }
      if (next.is("Add")) {
        Value other = next.input(next.input(0).equals(last.output(0)) ? 1 : 0);
        if (bias == null && CpuOps.isRow(other.shape(), shape.dim(-1))) {
          bias = other;
        } else if (residual == null && other.shape().equals(shape) && !isDepthwise(product)) {
          residual = other;
        } else {
          break;
        }
      } else {
        Optional<Activation> found = activationOf(next);
        if (found.isEmpty()) {
          break;
        }
        activation = found.get();
      }
      last = next;
    }
    if (!last.equals(product)) {
      Emitter emitter = editor.emitterFor(product);
      OpId op = product.is(CpuOps.CONV) ? CpuOps.CONV : CpuOps.MATMUL;
      NodeDraft fused = emitter.op(op, product.input(0), product.input(1), bias, residual);
      editor.replace(
          last, emitter, fused.with(product.attributes()).with(activation.attributes()).output());
    }
  }

  /** Its own kernel, which takes no residual, is far faster than a product for each channel. */
  private static boolean isDepthwise(Node product) {
    return product.attributes().getInt("group", 1) > 1 && product.input(1).shape().dim(1) == 1;
  }

  private static Optional<Activation> activationOf(Node node) {
    if (node.is("Relu")) {
      return Optional.of(Activation.clamp(0, Float.POSITIVE_INFINITY));
    }
    if (node.is("Gelu")) {
      return Optional.of(Activation.gelu(node.attributes().getString("approximate", "none")));
    }
    if (!node.is("Clip")) {
      return Optional.empty();
    }
    double low = bound(node, 1, "min", -Spellings.absentBound(node));
    double high = bound(node, 2, "max", Spellings.absentBound(node));
    return low <= high
        ? Optional.of(Activation.clamp((float) low, (float) high))
        : Optional.empty();
  }

  /** Returns NaN for a bound that is not a constant. */
  private static double bound(Node clip, int input, String attribute, float fallback) {
    return clip.hasInput(input)
        ? Spellings.scalar(clip.input(input)).orElse(Double.NaN)
        : clip.attributes().getFloat(attribute, fallback);
  }
}

package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Transform;
import io.benday.tensor.DataType;
import org.osgi.service.component.annotations.Component;

/**
 * Writes a QuantizeLinear that a DequantizeLinear undoes as float arithmetic with the same results.
 * The pair then fuses with its neighbours, in any layout, and no tensor of bytes is made.
 */
@Component(service = Transform.class)
public final class RoundInFloats extends CpuPass {
  /** A float below 2^22 plus this has no fraction left: it was rounded, with ties to even. */
  private static final double ROUNDER = 0x1.8p23;

  @Override
  void rewrite(Editor editor) {
    for (Node node : editor.schedule()) {
      if (node.is("DequantizeLinear") && editor.isFreeFloat(node) && isPerTensor(node)) {
        node.input(0)
            .producer()
            .filter(source -> source.is("QuantizeLinear") && editor.mayJoin(source, node))
            .filter(source -> isPerTensor(source) && roundsFloatsToIntegers(source))
            .filter(_ -> editor.hasBuiltIn("Div", "Clip", "Add", "Sub", "Mul"))
            .ifPresent(source -> join(editor, source, node));
      }
    }
  }

  private static boolean isPerTensor(Node node) {
    return node.input(1).dataType() == DataType.FLOAT32
        && node.reads().stream().skip(1).allMatch(read -> Spellings.scalar(read).isPresent());
  }

  private static boolean roundsFloatsToIntegers(Node quantise) {
    return quantise.input(0).dataType() == DataType.FLOAT32
        && quantise.output(0).dataType().isInteger()
        && quantise.attributes().getInt("precision", 0) == 0;
  }

  private static double number(Node node, int input) {
    return node.hasInput(input) ? Spellings.scalar(node.input(input)).orElseThrow() : 0;
  }

  private static void join(Editor editor, Node quantise, Node dequantise) {
    Emitter emitter = editor.emitterFor(dequantise);
    DataType codes = quantise.output(0).dataType();
    Value x = quantise.input(0);
    double zero = number(quantise, 2);
    Value steps =
        emitter.apply(
            "Clip",
            emitter.div(x, emitter.scalarLike(x, number(quantise, 1))),
            emitter.scalarLike(x, codes.lowest() - zero),
            emitter.scalarLike(x, codes.largest() - zero));
    Value shifted = emitter.add(steps, emitter.scalarLike(x, ROUNDER));
    Value whole =
        emitter.sub(shifted, emitter.scalarLike(x, ROUNDER - zero + number(dequantise, 2)));
    editor.replace(dequantise, emitter, emitter.scale(whole, number(dequantise, 1)));
  }
}

package io.benday.devices.cpu.passes;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Transform;
import org.osgi.service.component.annotations.Component;

/**
 * Writes a QuantizeLinear that a DequantizeLinear undoes as float arithmetic with the same results.
 * The pair then fuses with its neighbours, in any layout, and no tensor of bytes is made.
 */
@Component(service = Transform.class)
public final class RoundInFloats extends CpuPass {
  @Override
  void rewrite(Editor editor) {
    for (Node node : editor.schedule()) {
      if (node.is("DequantizeLinear") && editor.isFreeFloat(node) && Rounding.isPerTensor(node)) {
        Rounding.quantiserOf(editor, node.input(0), node)
            .filter(_ -> Rounding.hasItsOps(editor))
            .ifPresent(source -> join(editor, source, node));
      }
    }
  }

  private static void join(Editor editor, Node quantise, Node dequantise) {
    Emitter emitter = editor.emitterFor(dequantise);
    Value steps = Rounding.steps(emitter, quantise, Rounding.number(dequantise, 2));
    editor.replace(dequantise, emitter, emitter.scale(steps, Rounding.number(dequantise, 1)));
  }
}

package io.benday.devices.cpu.passes;

import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.op.Emitter;
import io.benday.op.NodeDraft;
import io.benday.pass.Transform;
import org.osgi.service.component.annotations.Component;

/**
 * Writes the transpose of a product as the product of the transposes, the other way round. A linear
 * layer's weight gradient then lies as the weights do, and the optimizer reads it straight through.
 */
@Component(service = Transform.class)
public final class TransposeFactors extends CpuPass {
  @Override
  void rewrite(Editor editor) {
    for (Node node : editor.schedule()) {
      if (editor.isFreeFloat(node) && Editor.transposes(node, 1, 0)) {
        editor
            .soleProducer(node.input(0), "Gemm", node)
            .filter(product -> !product.hasInput(2))
            .ifPresent(product -> swap(editor, product, node));
      }
    }
  }

  private static void swap(Editor editor, Node product, Node transpose) {
    Emitter emitter = editor.emitterFor(transpose);
    Attributes attributes = product.attributes();
    NodeDraft swapped =
        emitter
            .op(product.op(), product.input(1), product.input(0))
            .with(attributes)
            .with("transA", !attributes.getFlag("transB", false))
            .with("transB", !attributes.getFlag("transA", false));
    editor.replace(transpose, emitter, swapped.output());
  }
}

package io.benday.devices.cpu.passes;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Transform;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Gives the work of SoftmaxCrossEntropyLoss to LogSoftmax's kernel. The plain kernel that remains
 * reads only one score for each label.
 */
@Component(service = Transform.class)
public final class SplitCrossEntropy extends CpuPass {
  private static final String LIKELIHOOD = "NegativeLogLikelihoodLoss";

  /** Below this, the plain kernel takes no longer than the extra step does. */
  private static final int LEAST_SCORES = 256;

  @Override
  void rewrite(Editor editor) {
    for (Node node : editor.schedule()) {
      if (node.is("SoftmaxCrossEntropyLoss")
          && editor.isFreeFloat(node)
          && node.input(0).shape().size() >= LEAST_SCORES
          && editor.hasBuiltIn("LogSoftmax", LIKELIHOOD)) {
        Emitter emitter = editor.emitterFor(node);
        Value logarithms = emitter.op("LogSoftmax", node.input(0)).with("axis", 1).output();
        Value loss =
            emitter
                .op(LIKELIHOOD, logarithms, node.input(1), node.hasInput(2) ? node.input(2) : null)
                .with(node.attributes())
                .output();
        emitter.replace(node, List.of(loss, logarithms).subList(0, node.outputs().size()));
      }
    }
  }
}

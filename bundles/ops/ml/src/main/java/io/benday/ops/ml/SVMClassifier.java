package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Chooses a class by the votes of a support vector machine for each pair of classes. The scores are
 * the classes' probabilities where the model has them, and else the pairs' decisions. Without
 * support vectors, it is a linear classifier.
 */
@Component(service = OpDefinition.class)
public final class SVMClassifier extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    Attributes attributes = operands.attributes();
    long classes = ClassLabels.count(attributes);
    boolean perPair =
        classes > 2 && hasVectors(attributes) && Lists.length(attributes, "prob_a") == 0;
    return ClassLabels.outputs(operands, perPair ? classes * (classes - 1) / 2 : classes);
  }

  @Override
  public void evaluate(Invocation call) {
    ClassLabels labels = call.prepared(ClassLabels.class, ClassLabels::of);
    PostTransform transform = PostTransform.of(call.attributes());
    Rows rows = Rows.of(call.input(0));
    if (hasVectors(call.attributes())) {
      PairwiseMachines machines = call.prepared(PairwiseMachines.class, PairwiseMachines::new);
      rows.requireFeatures(machines.features());
      rows.forEach(
          call,
          (row, x) -> {
            double[] decisions = machines.decide(x);
            labels.store(
                call, row, machines.winner(decisions), machines.scores(decisions), transform);
          });
    } else {
      LinearModel model = call.prepared(LinearModel.class, SVMClassifier::linear);
      rows.requireFeatures(model.weights().columns());
      rows.forEach(
          call,
          (row, x) -> {
            double[] scores = model.scores(x);
            labels.store(call, row, ClassLabels.best(scores), scores, transform);
          });
    }
  }

  private static boolean hasVectors(Attributes attributes) {
    return Lists.length(attributes, "support_vectors") > 0;
  }

  /** All classes share the first {@code rho}. */
  private static LinearModel linear(Attributes attributes) {
    double[] rho = Lists.numbers(attributes, "rho");
    double[] intercepts = new double[ClassLabels.count(attributes)];
    Arrays.fill(intercepts, rho.length == 0 ? 0 : rho[0]);
    return new LinearModel(
        Matrix.of(attributes, "coefficients", intercepts.length), new Matrix(intercepts, 1));
  }
}

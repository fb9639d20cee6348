package io.benday.ops.ml;

import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Chooses the class with the highest weighted sum. Two classes may share one: -s and s. */
@Component(service = OpDefinition.class)
public final class LinearClassifier extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    return ClassLabels.outputs(operands, ClassLabels.count(operands.attributes()));
  }

  @Override
  public void evaluate(Invocation call) {
    Rows rows = Rows.of(call.input(0));
    ClassLabels labels = call.prepared(ClassLabels.class, ClassLabels::of);
    int classes = ClassLabels.count(call.attributes());
    PostTransform transform = PostTransform.of(call.attributes());
    // Without intercepts, only the input's width tells one shared sum from two.
    boolean shared =
        classes == 2
            && Lists.length(call.attributes(), "intercepts") < 2
            && Lists.length(call.attributes(), "coefficients") == rows.features();
    LinearModel model =
        shared
            ? call.prepared(SharedSum.class, it -> new SharedSum(LinearModel.of(it, 1))).model()
            : call.prepared(LinearModel.class, it -> LinearModel.of(it, classes));
    rows.requireFeatures(model.weights().columns());
    rows.forEach(
        call,
        (row, x) -> {
          double[] sums = model.scores(x);
          double[] scores = shared ? new double[] {-sums[0], sums[0]} : sums;
          labels.store(call, row, ClassLabels.best(scores), scores, transform);
        });
  }

  private record SharedSum(LinearModel model) {}
}

package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A weighted sum of the features for each target. */
@Component(service = OpDefinition.class)
public final class LinearRegressor extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Rows.scores(operands, targets(operands.attributes())));
  }

  @Override
  public void evaluate(Invocation call) {
    LinearModel model = call.prepared(LinearModel.class, it -> LinearModel.of(it, targets(it)));
    PostTransform transform = PostTransform.of(call.attributes());
    Rows rows = Rows.of(call.input(0));
    rows.requireFeatures(model.weights().columns());
    rows.forEach(call, (row, x) -> transform.store(call.output(0), row, model.scores(x)));
  }

  private static int targets(Attributes attributes) {
    return Lists.count(attributes, "targets", 1);
  }
}

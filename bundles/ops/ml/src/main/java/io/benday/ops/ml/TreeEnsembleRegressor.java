package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Combines the weights of the leaves that a row reaches, and adds a base, for each target. */
@Component(service = OpDefinition.class)
public final class TreeEnsembleRegressor extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Rows.scores(operands, targets(operands.attributes())));
  }

  @Override
  public void evaluate(Invocation call) {
    Attributes attributes = call.attributes();
    Forest forest = call.prepared(Forest.class, it -> NodeTable.read(it, "target", targets(it)));
    double[] bases = Lists.numbersOrZeros(attributes, "base_values", targets(attributes));
    PostTransform transform = PostTransform.of(attributes);
    forest.score(
        call,
        Lists.choice(attributes, "aggregate_function", Aggregate.SUM),
        (row, scores) -> {
          Arrays.setAll(scores, target -> scores[target] + bases[target]);
          transform.store(call.output(0), row, scores);
        });
  }

  private static int targets(Attributes attributes) {
    return Lists.count(attributes, "n_targets", 1);
  }
}

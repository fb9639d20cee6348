package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** A support vector machine's value for each row or, for {@code one_class}, its sign. */
@Component(service = OpDefinition.class)
public final class SVMRegressor extends MlOp {
  /** Without support vectors, the weights are those of the features themselves. */
  private record Machine(Optional<SupportVectors> support, Matrix weights, double bias) {
    static Machine of(Attributes attributes) {
      long count = attributes.getInt("n_supports", 0);
      Matrix weights = Matrix.of(attributes, "coefficients", 1);
      double bias = Lists.numbersOrZeros(attributes, "rho", 1)[0];
      if (count == 0) {
        return new Machine(Optional.empty(), weights, bias);
      }
      Lists.requireLength("coefficients", weights.columns(), count);
      return new Machine(Optional.of(SupportVectors.of(attributes, count)), weights, bias);
    }

    int features() {
      return support.map(SupportVectors::vectors).orElse(weights).columns();
    }

    double valueAt(double[] row) {
      return weights.dot(0, support.map(it -> it.similarities(row)).orElse(row)) + bias;
    }
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Rows.scores(operands, 1));
  }

  @Override
  public void evaluate(Invocation call) {
    Machine machine = call.prepared(Machine.class, Machine::of);
    PostTransform transform = PostTransform.of(call.attributes());
    boolean oneClass = call.attributes().getFlag("one_class", false);
    Rows rows = Rows.of(call.input(0));
    rows.requireFeatures(machine.features());
    rows.forEach(
        call,
        (row, x) -> {
          double value = machine.valueAt(x);
          double sign = value > 0 ? 1 : -1;
          transform.store(call.output(0), row, new double[] {oneClass ? sign : value});
        });
  }
}

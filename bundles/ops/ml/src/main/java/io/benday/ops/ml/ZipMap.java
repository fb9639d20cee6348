package io.benday.ops.ml;

import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.MapType;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Makes a map from class labels to scores of each row. */
@Component(service = OpDefinition.class)
public final class ZipMap extends MlOp {
  private static final TensorType SCORE = TensorType.of(DataType.FLOAT32);

  @Override
  public List<ValueType> infer(Operands operands) {
    Rows.countOrUnknown(operands);
    Shape shape = operands.typed(0, DataType.FLOAT32).shape();
    int classes = ClassLabels.count(operands.attributes());
    if (shape.isRanked() && !Shape.mayEqual(Rows.featuresOrUnknown(shape), classes)) {
      throw operands.invalid("it has %d labels for the scores %s".formatted(classes, shape));
    }
    return List.of(new SequenceType(mapType(operands)));
  }

  @Override
  public void evaluate(Invocation call) {
    MapType type = mapType(call);
    Tensor labels = call.prepared(ClassLabels.class, ClassLabels::of).labels().copy();
    List<Datum> maps = new ArrayList<>();
    Rows.of(call.input(0))
        .forEach(call, (_, scores) -> maps.add(new MapDatum(type, labels, scalars(scores))));
    call.setOutput(0, new SequenceDatum(new SequenceType(type), maps));
  }

  private static List<Datum> scalars(double[] scores) {
    Datum[] scalars = new Datum[scores.length];
    Arrays.setAll(scalars, at -> Tensor.filled(SCORE, scores[at]));
    return List.of(scalars);
  }

  private static MapType mapType(Operands operands) {
    return new MapType(ClassLabels.type(operands.attributes()).dataType(), SCORE);
  }
}

package io.benday.cli.files;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.terminal.Units;
import io.benday.session.ValueInfo;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The data of one call. With several batches, each tensor has a leading dimension that counts them.
 *
 * @param rowsCut the rows of each batch if they were cut from one run of rows, and else 0
 */
public record StepData(Map<String, ? extends Datum> tensors, int batches, long rowsCut) {

  /**
   * Takes data that has the leading dimension already, or else cuts its rows into equal batches. A
   * tensor without rows, such as a scalar, then goes to every batch.
   *
   * @param parts the micro-batches in a batch, each of which has the rows that the inputs declare
   */
  public static StepData of(
      Map<String, ? extends Datum> data, List<ValueInfo> inputs, int batches, int parts) {
    Map<String, Shape> declared = new LinkedHashMap<>();
    for (ValueInfo input : inputs) {
      if (input.type() instanceof TensorType type && !type.shape().equals(Shape.SCALAR)) {
        declared.put(input.name(), timesRows(type.shape(), parts));
      }
    }
    String name = declared.keySet().stream().findFirst().orElse("");
    Shape wanted = declared.getOrDefault(name, Shape.UNRANKED);
    if (batches == 1
        || !(data.get(name) instanceof Tensor lead)
        || lead.shape().rank() == 0
        || (wanted.isRanked() && lead.shape().rank() > wanted.rank())) {
      return new StepData(data, batches, 0);
    }
    long rows = lead.shape().dim(0);
    require(
        rows > 0 && rows % batches == 0 && takes(wanted, rows / batches),
        "--batches-per-step is %d, but the %s of '%s' do not make %1$d batches of %s"
            .formatted(
                batches,
                Units.count(rows, "row"),
                name,
                wanted.isRanked() && wanted.dimOrUnknown(0) > 0 ? wanted.dim(0) : "one size"));
    Map<String, Datum> cut = new LinkedHashMap<>(data);
    data.forEach(
        (key, datum) -> {
          if (datum instanceof Tensor tensor) {
            boolean hasRows =
                tensor.shape().rank() > 0
                    && tensor.shape().dim(0) == rows
                    && takes(declared.getOrDefault(key, Shape.UNRANKED), rows / batches);
            cut.put(key, hasRows ? split(tensor, batches) : repeated(tensor, batches));
          }
        });
    return new StepData(cut, batches, rows / batches);
  }

  /** Returns a shape with that many times the rows, if it has a known number of them. */
  public static Shape timesRows(Shape shape, int factor) {
    return shape.isRanked() && shape.rank() > 0 && shape.dimOrUnknown(0) != Shape.UNKNOWN
        ? shape.withDim(0, shape.dim(0) * factor)
        : shape;
  }

  private static boolean takes(Shape declared, long rows) {
    return !declared.isRanked() || Shape.mayEqual(declared.dimOrUnknown(0), rows);
  }

  /** Returns rows as that many batches, under a leading dimension. */
  public static Tensor split(Tensor tensor, int batches) {
    Shape each = tensor.shape().withDim(0, tensor.shape().dim(0) / batches);
    return tensor.reshape(Shape.of(batches).concat(each));
  }

  /** Returns copies of one batch's tensor, under a leading dimension. */
  public static Tensor repeated(Tensor tensor, int batches) {
    Tensor all = Tensor.zeros(tensor.type().withShape(Shape.of(batches).concat(tensor.shape())));
    for (int index = 0; index < batches; index++) {
      all.copyFrom(index * tensor.size(), tensor, 0, tensor.size());
    }
    return all;
  }

  /** Returns the shapes of one batch. */
  public Map<String, Shape> batchShapes() {
    Map<String, Shape> shapes = new LinkedHashMap<>();
    tensors.forEach(
        (name, datum) -> {
          if (datum instanceof Tensor tensor) {
            Shape shape = tensor.shape();
            boolean counted = batches > 1 && shape.rank() > 0;
            shapes.put(name, counted ? shape.slice(1, shape.rank()) : shape);
          }
        });
    return shapes;
  }

  /** Where rows were cut, joins those of the outputs again. */
  public Map<String, Datum> joined(Map<String, Datum> outputs) {
    Map<String, Datum> joined = new LinkedHashMap<>(outputs);
    joined.replaceAll(
        (_, datum) ->
            rowsCut > 0
                    && datum instanceof Tensor tensor
                    && tensor.shape().rank() > 1
                    && tensor.shape().dim(1) == rowsCut
                ? tensor.reshape(
                    tensor.shape().slice(1, tensor.shape().rank()).withDim(0, batches * rowsCut))
                : datum);
    return joined;
  }
}

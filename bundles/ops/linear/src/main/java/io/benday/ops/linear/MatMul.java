package io.benday.ops.linear;

import io.benday.error.InvalidModelException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** NumPy's matrix product: leading axes broadcast, and a vector acts as a row or a column. */
@Component(service = OpDefinition.class)
public final class MatMul implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("MatMul").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType left = operands.numeric(0);
    TensorType right = operands.typed(1, left.dataType());
    return List.of(
        TensorType.inferring(
            left.dataType(), () -> productShape(operands, left.shape(), right.shape())));
  }

  private static Shape productShape(Operands operands, Shape left, Shape right) {
    if (left.rank() == 0 || right.rank() == 0) {
      throw misfit(operands, "a scalar is not allowed; use Mul");
    }
    if (!Shape.mayEqual(left.dimOrUnknown(-1), right.dimOrUnknown(right.rank() == 1 ? 0 : -2))) {
      throw misfit(operands, "the inner dimensions differ");
    }
    Shape batch;
    try {
      batch = MatrixProduct.batchOf(left).broadcast(MatrixProduct.batchOf(right));
    } catch (InvalidModelException e) {
      throw misfit(operands, "the batch " + e.getMessage());
    }
    Shape rows = left.rank() == 1 ? Shape.SCALAR : Shape.of(left.dimOrUnknown(-2));
    Shape columns = right.rank() == 1 ? Shape.SCALAR : Shape.of(right.dimOrUnknown(-1));
    return batch.concat(rows).concat(columns);
  }

  private static InvalidModelException misfit(Operands operands, String reason) {
    return operands.invalid(
        "cannot multiply %s by %s: %s".formatted(operands.shape(0), operands.shape(1), reason));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor left = call.input(0);
    Tensor right = call.input(1);
    Tensor product =
        MatrixProduct.of(
            left.shape().rank() == 1 ? left.reshape(Shape.of(1, left.size())) : left,
            right.shape().rank() == 1 ? right.reshape(Shape.of(right.size(), 1)) : right,
            call);
    Tensor result = call.output(0);
    result.copyFrom(0, product.cast(result.dataType()), 0, result.size());
  }

  @Override
  public void differentiate(Backward pass) {
    Value left = pass.input(0);
    Value right = pass.input(1);
    Value dy = pass.outputGradient(0);
    boolean rightIsVector = right.shape().rank() == 1;
    if (rightIsVector) {
      right = unsqueeze(pass, right, -1);
      dy = unsqueeze(pass, dy, -1);
    }
    if (left.shape().rank() == 1) {
      left = unsqueeze(pass, left, -2);
      dy = unsqueeze(pass, dy, -2);
    }
    // Against a single matrix the whole batch is one product, whose sum does the batch's too.
    boolean single = right.shape().rank() == 2;
    dy = single ? stackRows(pass, dy) : dy;
    if (pass.needs(0)) {
      pass.contribute(
          0,
          single
              ? pass.reshapeLike(pass.op("Gemm", dy, right).with("transB", true).output(), left)
              : pass.apply("MatMul", dy, transposeMatrices(pass, right)));
    }
    if (pass.needs(1)) {
      Value gradient =
          single
              ? pass.op("Gemm", stackRows(pass, left), dy).with("transA", true).output()
              : pass.apply("MatMul", transposeMatrices(pass, left), dy);
      pass.contribute(1, rightIsVector ? pass.reshapeLike(gradient, pass.input(1)) : gradient);
    }
  }

  private static Value unsqueeze(Emitter emitter, Value value, long axis) {
    return emitter.apply("Unsqueeze", value, emitter.longs(axis));
  }

  private static Value stackRows(Emitter emitter, Value matrices) {
    int rank = matrices.shape().rank();
    return rank == 2 ? matrices : emitter.op("Flatten", matrices).with("axis", rank - 1).output();
  }

  private static Value transposeMatrices(Emitter emitter, Value matrices) {
    int rank = matrices.shape().rank();
    long[] permutation = LongStream.range(0, rank).toArray();
    permutation[rank - 2] = rank - 1L;
    permutation[rank - 1] = rank - 2L;
    return emitter.transpose(matrices, permutation);
  }
}

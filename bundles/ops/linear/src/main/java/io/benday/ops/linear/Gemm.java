package io.benday.ops.linear;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.PrimitiveIterator;
import org.osgi.service.component.annotations.Component;

/** The general matrix product, Y = alpha A B + beta C, where A and B may each be transposed. */
@Component(service = OpDefinition.class)
public final class Gemm implements OpDefinition, PlainKernel, Differentiable {
  private record Form(boolean transA, boolean transB, float alpha, float beta) {
    static Form of(Operands operands) {
      Attributes attributes = operands.attributes();
      return new Form(
          attributes.getFlag("transA", false),
          attributes.getFlag("transB", false),
          attributes.getFloat("alpha", 1),
          attributes.getFloat("beta", 1));
    }
  }

  @Override
  public OpId id() {
    return OpId.onnx("Gemm").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Form form = Form.of(operands);
    DataType dataType = operands.numeric(0).dataType();
    Shape a = matrix(operands, 0, dataType, form.transA);
    Shape b = matrix(operands, 1, dataType, form.transB);
    if (!Shape.mayEqual(a.dimOrUnknown(1), b.dimOrUnknown(0))) {
      throw operands.invalid(
          "cannot multiply %s by %s with transA=%s and transB=%s: the inner dimensions differ"
              .formatted(operands.shape(0), operands.shape(1), form.transA, form.transB));
    }
    Shape product = Shape.of(a.dimOrUnknown(0), b.dimOrUnknown(1));
    if (operands.has(2) && !operands.typed(2, dataType).shape().mayBroadcastTo(product)) {
      throw operands.invalid(
          "C of shape %s does not broadcast to the product's shape %s"
              .formatted(operands.shape(2), product));
    }
    return List.of(new TensorType(dataType, product));
  }

  private static Shape matrix(Operands operands, int input, DataType dataType, boolean transposed) {
    Shape shape = operands.typed(input, dataType).shape();
    if (!shape.isRanked()) {
      return Shape.ofRank(2);
    }
    if (shape.rank() != 2) {
      throw operands.invalid("input " + input + " must be a matrix, but has shape " + shape);
    }
    return transposed ? Shape.of(shape.dimOrUnknown(1), shape.dimOrUnknown(0)) : shape;
  }

  @Override
  public void evaluate(Invocation call) {
    Form form = Form.of(call);
    Tensor product =
        MatrixProduct.of(
            form.transA ? transposed(call.input(0)) : call.input(0),
            form.transB ? transposed(call.input(1)) : call.input(1),
            call);
    Tensor y = call.output(0);
    Tensor c = call.has(2) && form.beta != 0 ? call.input(2) : Tensor.scalar(y.dataType(), 0);
    boolean exact = y.dataType().isInteger() && form.alpha % 1 == 0 && form.beta % 1 == 0;
    PrimitiveIterator.OfLong inC = ElementMap.broadcast(c.shape(), y.shape()).indices();
    for (long i = 0; i < y.size(); i++) {
      long j = inC.nextLong();
      if (exact) {
        y.setLong(i, ((long) form.alpha) * product.getLong(i) + ((long) form.beta) * c.getLong(j));
      } else {
        y.setDouble(i, form.alpha * product.getDouble(i) + form.beta * c.getDouble(j));
      }
    }
  }

  private static Tensor transposed(Tensor matrix) {
    ElementMap view = ElementMap.dense(matrix.shape()).permute(1, 0);
    Tensor result = Tensor.zeros(matrix.type().withShape(view.shape()));
    view.gather(matrix, result);
    return result;
  }

  @Override
  public void differentiate(Backward pass) {
    Form form = Form.of(pass);
    Factor a = new Factor(pass.input(0), form.transA);
    Factor b = new Factor(pass.input(1), form.transB);
    Factor dy = new Factor(pass.outputGradient(0), false);
    if (pass.needs(0)) {
      pass.contribute(0, product(pass, form.alpha, dy, b.transpose(), a.transposed));
    }
    if (pass.needs(1)) {
      pass.contribute(1, product(pass, form.alpha, a.transpose(), dy, b.transposed));
    }
    if (pass.needs(2)) {
      pass.contribute(2, form.beta == 1 ? dy.matrix : pass.scale(dy.matrix, form.beta));
    }
  }

  private record Factor(Value matrix, boolean transposed) {
    Factor transpose() {
      return new Factor(matrix, !transposed);
    }
  }

  /** A transposed product is that of the transposes in reverse, so it needs no Transpose node. */
  private static Value product(
      Emitter emitter, float alpha, Factor left, Factor right, boolean transposed) {
    Factor first = transposed ? right.transpose() : left;
    Factor second = transposed ? left.transpose() : right;
    return emitter
        .op("Gemm", first.matrix, second.matrix)
        .with("transA", first.transposed)
        .with("transB", second.transposed)
        .with("alpha", alpha)
        .output();
  }
}

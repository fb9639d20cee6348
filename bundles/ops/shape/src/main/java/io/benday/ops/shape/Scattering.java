package io.benday.ops.shape;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/** Copies the data, and puts the updates, in order, into the places that the indices name. */
abstract class Scattering implements OpDefinition, PlainKernel, Differentiable {
  private static final int DATA = 0;
  private static final int INDICES = 1;
  private static final int UPDATES = 2;

  abstract Addressing addressing();

  /** Returns the name of the op that reads the places which this one writes. */
  abstract String gatherOp();

  @Override
  public final List<ValueType> infer(Operands operands) {
    TensorType data = operands.tensor(DATA);
    Shape updates = operands.typed(UPDATES, data.dataType()).shape();
    if (ScatterReduction.of(operands) != ScatterReduction.NONE
        && data.dataType() == DataType.STRING) {
      throw operands.invalid("strings cannot be reduced");
    }
    Shape named =
        TensorType.inferring(data.dataType(), () -> addressing().namedShape(operands)).shape();
    if (!updates.isCompatibleWith(named)) {
      throw operands.invalid("the updates must have shape " + named + ", but have " + updates);
    }
    return List.of(data);
  }

  @Override
  public final void evaluate(Invocation call) {
    Tensor updates = call.input(UPDATES);
    Tensor y = call.output(0);
    ScatterReduction reduction = ScatterReduction.of(call);
    y.copyFrom(0, call.input(DATA), 0, y.size());
    addressing()
        .forEachRun(call, (to, from, length) -> reduction.apply(y, to, updates, from, length));
  }

  @Override
  public final void differentiate(Backward pass) {
    Value dy = pass.outputGradient(0);
    switch (ScatterReduction.of(pass)) {
      case NONE -> {
        pass.contribute(
            DATA, scatter(pass, dy, pass.zerosLike(pass.input(UPDATES)), ScatterReduction.NONE));
        pass.contribute(UPDATES, gather(pass, dy));
      }
      case ADD -> {
        pass.contribute(DATA, dy);
        pass.contribute(UPDATES, gather(pass, dy));
      }
      case MUL -> differentiateProduct(pass, dy);
      case MAX, MIN -> differentiateExtremum(pass, dy);
    }
  }

  @Override
  public final boolean isDifferentiable(int input) {
    return input != INDICES;
  }

  /**
   * A factor's slope is the product of the others. Zeros are counted, as they cannot be divided
   * out.
   */
  private void differentiateProduct(Backward pass, Value dy) {
    Value updates = pass.input(UPDATES);
    Value zero = pass.scalarLike(updates, 0);
    Value isZero = equalAsNumber(pass, updates, zero);
    Value nonZero = pass.add(updates, isZero);
    Value product =
        gather(pass, scatter(pass, pass.mul(dy, pass.input(DATA)), nonZero, ScatterReduction.MUL));
    Value zeroCount = gather(pass, scatter(pass, pass.zerosLike(dy), isZero, ScatterReduction.ADD));
    pass.contribute(DATA, scatter(pass, dy, updates, ScatterReduction.MUL));
    pass.contribute(
        UPDATES,
        pass.apply(
            "Where", pass.apply("Equal", zeroCount, isZero), pass.div(product, nonZero), zero));
  }

  /** Elements that tie for a place share its gradient equally. */
  private void differentiateExtremum(Backward pass, Value dy) {
    Value kept = equalAsNumber(pass, pass.input(DATA), pass.output(0));
    Value taken = equalAsNumber(pass, pass.input(UPDATES), gather(pass, pass.output(0)));
    Value share = pass.div(dy, scatter(pass, kept, taken, ScatterReduction.ADD));
    pass.contribute(DATA, pass.mul(share, kept));
    pass.contribute(UPDATES, pass.mul(gather(pass, share), taken));
  }

  private static Value equalAsNumber(Backward pass, Value a, Value b) {
    return pass.apply("CastLike", pass.apply("Equal", a, b), a);
  }

  private Value gather(Backward pass, Value data) {
    return pass.op(gatherOp(), data, pass.input(INDICES))
        .with(pass.attributes().without("reduction"))
        .output();
  }

  private Value scatter(Backward pass, Value data, Value updates, ScatterReduction reduction) {
    return pass.op(id().type(), data, pass.input(INDICES), updates)
        .with(pass.attributes())
        .with("reduction", reduction.attribute())
        .output();
  }
}

package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.tensor.Shape;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Stacks blocks of pixels up into channels. */
@Component(service = OpDefinition.class)
public final class SpaceToDepth extends BlockShuffle {
  @Override
  public OpId id() {
    return OpId.onnx("SpaceToDepth").since(1);
  }

  @Override
  Shape shuffled(long[] image, long block) {
    return Shape.of(
        image[0],
        Dims.product(image[1], block, block),
        Dims.quotient(image[2], block),
        Dims.quotient(image[3], block));
  }

  @Override
  public void evaluate(Invocation call) {
    wideInDeep(call, call.output(0).shape()).scatter(call.input(0), call.output(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Shape deep = outputShape(parts);
    long[] toWide = toWide(parts);
    long[] toDeep = new long[toWide.length];
    for (int axis = 0; axis < toWide.length; axis++) {
      toDeep[(int) toWide[axis]] = axis;
    }
    Value blocks = parts.reshape(parts.input(0), wideInDeep(parts, deep).shape().dims());
    return List.of(parts.reshape(parts.transpose(blocks, toDeep), deep.dims()));
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.op("DepthToSpace", dy).with(pass.attributes()).output();
  }
}

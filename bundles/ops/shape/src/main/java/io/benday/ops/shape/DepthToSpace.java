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

/** Spreads channels out into blocks of pixels. */
@Component(service = OpDefinition.class)
public final class DepthToSpace extends BlockShuffle {
  @Override
  public OpId id() {
    return OpId.onnx("DepthToSpace").since(1);
  }

  @Override
  Shape shuffled(long[] image, long block) {
    return Shape.of(
        image[0],
        Dims.quotient(image[1], Dims.product(block, block)),
        Dims.product(image[2], block),
        Dims.product(image[3], block));
  }

  @Override
  public void evaluate(Invocation call) {
    wideInDeep(call, call.shape(0)).gather(call.input(0), call.output(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value blocks = parts.reshape(parts.input(0), inBlocks(parts, parts.shape(0)).dims());
    return List.of(
        parts.reshape(parts.transpose(blocks, toWide(parts)), outputShape(parts).dims()));
  }

  /** SpaceToDepth undoes it, but knows only one order of channels. */
  @Override
  Value gradient(Backward pass, Value dy) {
    return isBlockMajor(pass)
        ? pass.op("SpaceToDepth", dy).with("blocksize", block(pass)).output()
        : super.gradient(pass, dy);
  }
}

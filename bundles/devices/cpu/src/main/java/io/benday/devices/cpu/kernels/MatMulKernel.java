package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Frame;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.product.MappedMatrix;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.devices.cpu.product.RightOperand;
import io.benday.devices.cpu.product.Target;
import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Optional;
import java.util.function.IntFunction;
import org.osgi.service.component.annotations.Component;

/** MatMul and Gemm, and their fused form. Constant weights are packed once. */
@Component(service = CpuKernel.class)
public final class MatMulKernel extends BuiltInKernel {
  /** How a constant was packed. */
  private record Packing(boolean transposed) {}

  public MatMulKernel() {
    super(OpId.onnx("MatMul"), OpId.onnx("Gemm"), CpuOps.MATMUL);
  }

  /** A Gemm that scales, or adds more than a row, is first taken apart by the device's passes. */
  @Override
  public boolean accepts(Operands operands) {
    if (!operands.node().is("Gemm")) {
      return true;
    }
    Attributes attributes = operands.attributes();
    long columns = operands.node().output(0).shape().dim(1);
    return attributes.getFloat("alpha", 1) == 1
        && (!operands.has(2)
            || (attributes.getFloat("beta", 1) == 1 && CpuOps.isRow(operands.shape(2), columns)));
  }

  @Override
  public boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return input < 2 && MatrixBatch.hasRuns(layout);
  }

  @Override
  public Routine prepare(Setup setup) {
    ElementMap a = asMatrices(setup, 0, "transA");
    ElementMap b = asMatrices(setup, 1, "transB");
    Shape batchShape = batchOf(a).broadcast(batchOf(b));
    int depth = dim(b.shape(), -2);
    int columns = dim(b.shape(), -1);
    boolean sharedRight = batchOf(b).size() == 1;
    if (sharedRight) {
      // One tall product uses the weights better than a batch of short ones.
      Optional<ElementMap> stacked =
          a.then(ElementMap.dense(Shape.of(a.shape().size() / depth, depth)));
      a = stacked.orElse(a);
      batchShape = stacked.isPresent() ? Shape.SCALAR : batchShape;
    }
    int rows = dim(a.shape(), -2);
    MatrixBatch left = MatrixBatch.of(a, batchShape);
    MatrixBatch right = MatrixBatch.of(b, batchShape);
    Optional<Panels> packed = sharedRight ? pack(setup, right, depth, columns) : Optional.empty();
    ParallelProduct product =
        new ParallelProduct(
            setup,
            (int) batchShape.size(),
            rows,
            depth,
            columns,
            left.columnStride() == 1,
            packed.isPresent());
    Optional<RightOperand> fixed =
        packed
            .<RightOperand>map(panels -> panels)
            .or(() -> sharedRight ? inItsFile(setup, right) : Optional.empty());
    Epilogue epilogue = Epilogue.of(setup);
    return frame -> {
      Span x = frame.input(0);
      IntFunction<RightOperand> weights = weights(frame, fixed, right);
      Target all = epilogue.target(frame, columns);
      product.run(
          frame,
          batch ->
              new ParallelProduct.Item(
                  left.get(x, batch), weights.apply(batch), all.from(batch * rows, 0)));
    };
  }

  private static IntFunction<RightOperand> weights(
      Frame frame, Optional<RightOperand> fixed, MatrixBatch right) {
    if (fixed.isPresent()) {
      return _ -> fixed.get();
    }
    Span data = frame.input(1);
    return batch -> RightOperand.packedOnUse(right.get(data, batch));
  }

  private static Optional<RightOperand> inItsFile(Setup setup, MatrixBatch right) {
    return setup
        .findKnown(1)
        .filter(data -> data.dataType() == DataType.FLOAT32 && data.bytes().isNative())
        .map(
            data ->
                RightOperand.packedOnUse(
                    new MappedMatrix(data.bytes(), right.rowStride(), right.columnStride())));
  }

  private static Optional<Panels> pack(Setup setup, MatrixBatch right, int depth, int columns) {
    return setup
        .pack(
            1,
            new Packing(setup.attributes().getFlag("transB", false)),
            Panels.size(depth, columns),
            (dense, packed) ->
                new Panels(packed, depth)
                    .pack(right.get(dense, 0), Rectangle.whole(depth, columns)))
        .map(packed -> new Panels(packed, depth));
  }

  /** A vector is a row on the left, and a column on the right. */
  private static ElementMap asMatrices(Setup setup, int input, String transposeFlag) {
    ElementMap layout = setup.layout(input);
    if (layout.shape().rank() == 1) {
      long length = layout.shape().size();
      return ElementMap.dense(input == 0 ? Shape.of(1, length) : Shape.of(length, 1));
    }
    return setup.attributes().getFlag(transposeFlag, false) ? layout.permute(1, 0) : layout;
  }

  private static Shape batchOf(ElementMap matrices) {
    return matrices.shape().slice(0, matrices.shape().rank() - 2);
  }
}

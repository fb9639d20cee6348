package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Frame;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.RightOperand;
import io.benday.devices.cpu.product.RowSource;
import io.benday.devices.cpu.product.Target;
import io.benday.op.Operands;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** A convolution's weight gradient: the transposed result gradient times the {@link Patches}. */
@Component(service = CpuKernel.class)
public final class ConvWeightGradKernel extends BuiltInKernel {
  /** With few weights, threads share the pixels instead, in up to this many parts. */
  private static final int MAX_PARTS = 16;

  /** A part has several times as many pixels as its sums take passes to add up and to turn. */
  private static final int LEAST_PART_PIXELS = 1024;

  private static final int MAX_PARTIAL_SUMS = 1 << 20;

  public ConvWeightGradKernel() {
    super(CpuOps.CONV_WEIGHT_GRAD);
  }

  @Override
  public boolean accepts(Operands operands) {
    return !Bank.of(operands.attributes(), operands.node().output(0).shape()).isDepthwise();
  }

  @Override
  public Routine prepare(Setup setup) {
    Bank bank = Bank.of(setup.attributes(), setup.outputShape(0));
    Geometry geometry =
        Geometry.ofConvolution(setup.attributes(), setup.shape(1), setup.outputShape(0));
    return Winograd.cheapest(geometry, bank, false)
        .<Routine>map(form -> new WinogradWeightGrad(setup, form, geometry, bank))
        .orElseGet(() -> direct(setup, geometry, bank));
  }

  private static Routine direct(Setup setup, Geometry geometry, Bank bank) {
    int groups = bank.groups();
    int filters = groups * bank.filters();
    Patches patches = new Patches(geometry, groups);
    int pixels = geometry.images() * geometry.outputPixels();
    int most =
        Math.min(MAX_PARTS, Math.min(pixels / LEAST_PART_PIXELS, MAX_PARTIAL_SUMS / bank.size()));
    int parts = IntStream.rangeClosed(1, most).filter(n -> pixels % n == 0).max().orElse(1);
    int depth = pixels / parts;
    ParallelProduct product =
        new ParallelProduct(
            setup, parts * groups, bank.filters(), depth, patches.width(), false, false);
    boolean finished = parts == 1 && bank.taps() == 1;
    setup.reserveScratch(finished ? 0 : (long) parts * bank.size());
    return frame -> {
      Span dy = frame.input(0);
      Span images = frame.input(1);
      Span sums = finished ? frame.output(0) : frame.scratch();
      product.run(
          frame,
          item -> {
            int first = item / groups * depth;
            RowSource seen = patches.of(images, item % groups).fromRow(first);
            return new ParallelProduct.Item(
                new Matrix(dy.plus(first * filters + item % groups * bank.filters()), 1, filters),
                RightOperand.packedOnUse(seen),
                Target.plain(sums, patches.width()).from(item * bank.filters(), 0));
          });
      if (!finished) {
        addAndTurn(frame, bank, sums, parts);
      }
    };
  }

  /** A patch is tap by tap, and ONNX has a filter channel by channel. */
  private static void addAndTurn(Frame frame, Bank bank, Span parts, int count) {
    float[] sums = parts.array();
    Span dw = frame.output(0);
    int width = bank.channels() * bank.taps();
    Chunks.run(
        frame,
        bank.groups() * bank.filters(),
        (long) count * width,
        (from, to, _) -> {
          for (int start = from * width; start < to * width; start += width) {
            int at = parts.offset() + start;
            for (int part = 1; part < count; part++) {
              Simd.MAPS.map(
                  Primitive.ADD, sums, at, sums, at + part * bank.size(), sums, at, width);
            }
            Simd.COPIES.transpose(
                sums,
                at,
                bank.channels(),
                dw.array(),
                dw.offset() + start,
                bank.taps(),
                bank.taps(),
                bank.channels());
          }
        });
  }
}

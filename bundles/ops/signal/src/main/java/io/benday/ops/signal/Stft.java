package io.benday.ops.signal;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * The short-time Fourier transform: the DFT of each windowed frame of [batch, samples, 1 or 2]. A
 * real signal may lack the last axis, as PyTorch exports it.
 */
@Component(service = OpDefinition.class)
public final class Stft implements OpDefinition, Decomposable {
  private static final int STEP = 1;
  private static final int WINDOW = 2;
  private static final int FRAME_LENGTH = 3;

  @Override
  public OpId id() {
    return OpId.onnx("STFT").since(17);
  }

  private static boolean isOnesided(Operands operands) {
    return operands.attributes().getFlag("onesided", true);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.floating(0).dataType(), () -> shape(operands)));
  }

  private static Shape shape(Operands operands) {
    Shape x = operands.shape(0);
    if (x.rank() != 2 && (x.rank() != 3 || x.dimOrUnknown(2) == 0 || x.dimOrUnknown(2) > 2)) {
      throw operands.invalid("the signal must be [batch, samples, 1 or 2], but has shape " + x);
    }
    long samples = x.dimOrUnknown(1);
    long step = Scalars.size(operands, STEP, "frame_step", 1);
    long length = frameLength(operands);
    if (length == 0 || (samples != Shape.UNKNOWN && length > samples)) {
      throw operands.invalid(
          "a frame of %d samples does not fit a signal of shape %s".formatted(length, x));
    }
    long frames =
        Shape.of(samples, step, length).isStatic() ? (samples - length) / step + 1 : Shape.UNKNOWN;
    long bins = isOnesided(operands) ? Spectrum.uniqueBins(length) : length;
    return Shape.of(x.dimOrUnknown(0), frames, bins, 2);
  }

  /** With neither a length nor a window, the whole signal is one frame. */
  private static long frameLength(Operands operands) {
    boolean stated = operands.has(FRAME_LENGTH);
    long length = stated ? Scalars.size(operands, FRAME_LENGTH, "frame_length", 1) : Shape.UNKNOWN;
    if (!operands.has(WINDOW)) {
      return stated ? length : operands.shape(0).dimOrUnknown(1);
    }
    Shape window = operands.typed(WINDOW, operands.dataType(0)).shape();
    if (!window.isCompatibleWith(Shape.of(length))) {
      throw operands.invalid(
          "the window must have shape %s, but has shape %s".formatted(Shape.of(length), window));
    }
    return length == Shape.UNKNOWN ? window.dimOrUnknown(0) : length;
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Shape output = shape(parts);
    boolean flat = parts.shape(0).rank() == 2;
    boolean real = flat || parts.shape(0).dim(2) == 1;
    Value signal = flat ? parts.apply("Unsqueeze", parts.input(0), parts.longs(2)) : parts.input(0);
    Value frames =
        parts.op("Gather", signal, framePositions(parts, output)).with("axis", 1).output();
    if (parts.has(WINDOW)) {
      frames = parts.mul(frames, parts.reshape(parts.input(WINDOW), -1, 1));
    }
    Value spectra = parts.op("DFT", frames).with("onesided", real && isOnesided(parts)).output();
    // The default of onesided is 1 for a complex signal too, which then loses its upper half.
    return List.of(
        !real && isOnesided(parts)
            ? parts.apply(
                "Slice", spectra, parts.longs(0), parts.longs(output.dim(2)), parts.longs(2))
            : spectra);
  }

  /** Returns [frames, frame length]: where in the signal each sample of each frame lies. */
  private static Value framePositions(Expansion parts, Shape output) {
    long frames = output.dim(1);
    long step = parts.known(STEP).getLong(0);
    Tensor starts = Tensor.of(LongStream.range(0, frames).map(i -> i * step).toArray(), frames, 1);
    return parts.add(
        parts.constant(starts), parts.longs(LongStream.range(0, frameLength(parts)).toArray()));
  }
}

package io.benday.ops.signal;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * The discrete Fourier transform along one axis, or its inverse. The last axis is (re) or (re, im).
 */
@Component(service = OpDefinition.class)
public final class Dft implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("DFT").since(17);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    return List.of(
        TensorType.inferring(x.dataType(), () -> Spectrum.of(operands).output(x.shape())));
  }

  @Override
  public void evaluate(Invocation call) {
    Spectrum spectrum = Spectrum.of(call);
    Tensor y = call.output(0);
    if (y.size() == 0) {
      return;
    }
    Fft fft = Fft.ofLength(spectrum.length());
    double[] real = new double[(int) spectrum.length()];
    double[] imaginary = new double[real.length];
    Signals inputs = new Signals(call.input(0), spectrum.axis());
    Signals outputs = new Signals(y, spectrum.axis());
    for (long signal = 0; signal < outputs.count(); signal++) {
      call.checkCancelled();
      inputs.read(signal, real, imaginary);
      if (spectrum.givesReal()) {
        mirror(real, imaginary);
      }
      if (spectrum.inverse()) {
        fft.backward(real, imaginary);
      } else {
        fft.forward(real, imaginary);
      }
      outputs.write(signal, real, imaginary, spectrum.inverse() ? real.length : 1);
    }
  }

  /** Fills in the upper half of a real signal's spectrum, the conjugate of the lower. */
  private static void mirror(double[] real, double[] imaginary) {
    for (int bin = real.length / 2 + 1; bin < real.length; bin++) {
      real[bin] = real[real.length - bin];
      imaginary[bin] = -imaginary[real.length - bin];
    }
  }

  /** The transform is linear, and its adjoint is a multiple of the opposite transform. */
  @Override
  public void differentiate(Backward pass) {
    Spectrum spectrum = Spectrum.of(pass);
    long length = spectrum.length();
    if (length == Shape.UNKNOWN) {
      throw new NotYetKnownException("the transform's length");
    }
    Value opposite =
        pass.op(
                "DFT",
                pass.outputGradient(0),
                pass.constant(Tensor.scalar(DataType.INT64, (double) length)),
                pass.constant(Tensor.scalar(DataType.INT64, spectrum.axis())))
            .with("inverse", !spectrum.inverse())
            .with("onesided", spectrum.givesReal())
            .output();
    Value scaled =
        spectrum.givesReal()
            ? pass.mul(opposite, pass.constant(shares(spectrum, pass.tensor(0))))
            : pass.scale(opposite, spectrum.inverse() ? 1.0 / length : (double) length);
    // This undoes the cut or padding to the length, and drops a real input's imaginary part.
    Value missing = pass.sub(pass.shapeOf(pass.input(0)), pass.shapeOf(scaled));
    Value nothingBefore = pass.longs(new long[pass.shape(0).rank()]);
    Value pads = pass.op("Concat", nothingBefore, missing).with("axis", 0).output();
    pass.contribute(0, pass.apply("Pad", scaled, pads));
  }

  /** Returns each one-sided bin's share in the real signal, lined up with the signal axis. */
  private static Tensor shares(Spectrum spectrum, TensorType input) {
    long[] dims = new long[input.shape().rank() - spectrum.axis()];
    Arrays.setAll(dims, axis -> axis == 0 ? Spectrum.uniqueBins(spectrum.length()) : 1);
    Tensor shares = Tensor.zeros(TensorType.of(input.dataType(), dims));
    for (long bin = 0; bin < shares.size(); bin++) {
      shares.setDouble(bin, spectrum.copiesOf(bin) / (double) spectrum.length());
    }
    return shares;
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }
}

package io.benday.ops.signal;

import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class TransformsTest {
  private static final OpCheck DFT = OpCheck.of("DFT");
  private static final Tensor RAMP = Tensor.of(new float[] {1, 2, 3, 4}, 1, 4, 1);
  private static final Tensor HALF_SPECTRUM = Tensor.of(new float[] {10, 0, -2, 2, -2, 0}, 1, 3, 2);

  private static Tensor scalar(int value) {
    return Tensor.scalar(DataType.INT64, value);
  }

  @Test
  void aRealSignalHasAOneSidedSpectrumAndComesBackFromIt() {
    DFT.with("onesided", true).on(RAMP).gives(HALF_SPECTRUM);
    DFT.with("onesided", true).with("inverse", true).on(HALF_SPECTRUM).gives(RAMP);
  }

  @Test
  void theLengthCutsOrPadsTheSignal() {
    DFT.on(RAMP, scalar(2)).gives(Tensor.of(new float[] {3, 0, -1, 0}, 1, 2, 2));
    DFT.on(RAMP, scalar(2), scalar(0))
        .gives(Tensor.of(new float[] {1, 0, 2, 0, 3, 0, 4, 0, 1, 0, 2, 0, 3, 0, 4, 0}, 2, 4, 2));
  }

  @Test
  void theDefaultAxisChangedAtOpset20() {
    OpCheck onesided = DFT.with("onesided", true).onTypes("float32[1,8,6,1]");
    onesided.opset(17).infers("float32[1,5,6,2]");
    onesided.opset(20).infers("float32[1,8,4,2]");
  }

  @Test
  void dftRefusesWhatIsNoSignal() {
    DFT.on(RAMP, null, scalar(-1)).isRejected("no signal axis");
    DFT.on(RAMP, scalar(0)).isRejected("dft_length must be from 1");
    DFT.onTypes("float32[4,3]").isRejected("1 (real) or 2 (complex)");
    DFT.with("onesided", true).on(HALF_SPECTRUM).isRejected("needs a real input");
  }

  @Test
  void stftTransformsEachWindowedFrame() {
    Tensor window = Tensor.of(new float[] {1, 10});
    Tensor expected = Tensor.of(new float[] {21, 0, -19, 0, 43, 0, -37, 0}, 1, 2, 2, 2);
    OpCheck stft = OpCheck.of("STFT");
    stft.on(RAMP, scalar(2), window).gives(expected);
    stft.on(RAMP.reshape(Shape.of(1, 4)), scalar(2), window, scalar(2)).gives(expected);
    stft.on(RAMP, scalar(0), window).isRejected("frame_step must be from 1");
    stft.on(RAMP, scalar(1), null, scalar(5)).isRejected("does not fit a signal");
    stft.on(RAMP, scalar(1), window, scalar(3)).isRejected("the window must have shape [3]");
  }

  @Test
  void windowsArePeriodicOrSymmetric() {
    OpCheck hann = OpCheck.of("HannWindow");
    hann.on(scalar(4)).gives(Tensor.of(new float[] {0, 0.5f, 1, 0.5f}));
    hann.with("periodic", false).on(scalar(3)).gives(Tensor.of(new float[] {0, 1, 0}));
    hann.with("periodic", false).on(scalar(1)).gives(Tensor.of(new float[] {1}));
    hann.on(scalar(-1)).isRejected("size must be from 0");
    OpCheck.of("HammingWindow").on(scalar(2)).gives(Tensor.of(new float[] {2f / 23, 1}));
    OpCheck.of("BlackmanWindow")
        .with("output_datatype", DataType.FLOAT64.onnxCode())
        .on(scalar(4))
        .gives(Tensor.of(new double[] {0, 0.34, 1, 0.34}));
  }

  @Test
  void aMelBandIsATriangle() { // its corners are at 0, 700 and 2100 Hz: bins 0, 1 and 3
    OpCheck mel = OpCheck.of("MelWeightMatrix");
    Tensor lower = Tensor.scalar(DataType.FLOAT32, 0);
    Tensor upper = Tensor.scalar(DataType.FLOAT32, 4900);
    mel.on(scalar(1), scalar(14), scalar(10_000), lower, upper)
        .gives(Tensor.of(new float[] {0, 1, 0.5f, 0, 0, 0, 0, 0}, 8, 1));
    mel.on(scalar(1), scalar(14), scalar(1000), lower, upper).isRejected("half the sample rate");
    mel.on(scalar(1), scalar(14), scalar(10_000), upper, lower)
        .isRejected("must be finite and rise");
  }
}

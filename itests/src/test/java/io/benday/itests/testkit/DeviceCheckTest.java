package io.benday.itests.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.itests.testkit.FaultyDevice.Fault;
import io.benday.tensor.Tensor;
import io.benday.testkit.Conformance;
import io.benday.testkit.DeviceCheck;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceCheckTest {
  private static final String RELU = "input x: float32[2,3]\ny = Relu(x)\noutput y";

  private static DeviceCheck deviceThat(Fault fault) {
    return DeviceCheck.of(new FaultyDevice(fault));
  }

  @ParameterizedTest
  @ValueSource(strings = {"reference", "cpu", "ipu-sim"})
  void ourDevicesConform(String device) {
    assertThat(DeviceCheck.of(device).conforms().andSupportsEverything().passed())
        .contains("dynamic shapes", "cancellation", "a failed run");
  }

  @Test
  void aDeviceMayKeepItsOwnCopyOfTheState() {
    assertThat(deviceThat(Fault.NONE).conforms().unsupported()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          MISCOUNTS             | one node: output 'z', element 5 at [1, 2]: expected
          WRITES_INPUTS         | one node: the run has written to input 'x'
          HANDS_OUT_SOURCES     | sources as outputs: output 'x' shares memory with input 'x'
          HANDS_OUT_SOURCES     | one value as two outputs: output 'again' shares memory
          REUSES_RESULTS        | one node: the run has written to output 'z', already handed out
          UPDATES_EARLY         | cancellation: state 'w' after a cancelled run
          UPDATES_EARLY         | a failed run: state 'w' after a failed run
          UPDATES_ONE_BY_ONE    | two states swap:
          NEVER_WRITES_BACK     | state is written back: state 'w' after writeBack()
          KEEPS_STALE_STATE     | changed state is seen:
          NEVER_ASKS            | cancellation: a cancelled run went on
          SWALLOWS_CANCELLATION | cancellation: a cancelled run went on
          NEEDS_STATIC_SHAPES   | dynamic shapes: threw java.lang.IllegalStateException
          """)
  void findsEachBreachOfTheContract(Fault fault, String message) {
    assertThatThrownBy(deviceThat(fault)::conforms)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("WRONG " + message);
  }

  @Test
  void tellsUnsupportedFromWrong() {
    Conformance outcome = deviceThat(Fault.KNOWS_ONLY_ADD).conforms();

    assertThat(outcome.passed()).contains("one node", "cancellation");
    assertThat(outcome.unsupported()).containsEntry("a dense layer", "no form of MatMul");
    assertThatThrownBy(outcome::andSupportsEverything).hasMessageContaining("no form of MatMul");
    assertThatThrownBy(deviceThat(Fault.KNOWS_NOTHING)::conforms)
        .hasMessageContaining("nothing was checked");
  }

  @Test
  void aGraphThatIsDeclinedDoesNotAgree() {
    DeviceCheck check = deviceThat(Fault.KNOWS_ONLY_ADD).on(RELU).isUnsupported("no form of Relu");

    assertThatThrownBy(check::agreesWithReference).hasMessageContaining("unsupported: no form");
    assertThatThrownBy(() -> check.isUnsupported("other")).hasMessageContaining("no form of Relu");
    assertThatThrownBy(() -> deviceThat(Fault.NONE).on(RELU).isUnsupported(""))
        .hasMessageContaining("did not decline");
  }

  @Test
  void aWrongValueIsNamedWithItsInputs() {
    DeviceCheck check = deviceThat(Fault.MISCOUNTS).on(RELU);

    assertThatThrownBy(check::agreesWithReference)
        .hasMessageContainingAll(
            "device faulty, with x float32[2,3]: output 'y'", "but got 42.0 (1 of 6 differ)");
    check.withTolerance(1000).agreesWithReference();
  }

  @Test
  void givenDataSizesTheOtherInputs() {
    DeviceCheck check =
        deviceThat(Fault.MISCOUNTS)
            .on("input a: float32[n]\ninput b: float32[n]\ny = Add(a, b)\noutput y");

    assertThatThrownBy(() -> check.agreesWithReference(Map.of("a", Tensor.of(new float[] {1, 2}))))
        .hasMessageContaining("with a float32[2], b float32[2]");
    assertThatThrownBy(() -> check.agreesWithReference(Map.of("c", Tensor.of(new float[] {1}))))
        .hasMessageContaining("'c' is none of the inputs [a, b]");
  }

  @Test
  void aCheckThatCouldNotFailIsRefused() {
    DeviceCheck cpu = DeviceCheck.of("cpu");

    assertThatThrownBy(cpu::agreesWithReference).hasMessageContaining("on()");
    assertThatThrownBy(cpu.on("input x: float32[2]\ny = Relu(x)")::agreesWithReference)
        .hasMessageContaining("nothing to compare");
    assertThatThrownBy(cpu.on("input x: int64[n]\ny = Exp(x)\noutput y")::agreesWithReference)
        .hasMessageContaining("the reference refuses the graph");
    assertThatThrownBy(cpu.on("input x: float32[2]\ny = a::B(x)\noutput y")::agreesWithReference)
        .hasMessageContaining("Put its bundle on the test class path");
    assertThatThrownBy(DeviceCheck.of("gpu")::conforms)
        .hasMessageContainingAll("no device 'gpu'", "cpu, ipu-sim, reference");
  }
}

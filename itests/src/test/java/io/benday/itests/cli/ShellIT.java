package io.benday.itests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.io.TempDir;

/** Pipes a script into the assembled distribution's shell. */
class ShellIT {
  /** A later version of {@link Cube}, whose results tell it apart. */
  public static final class NegatedCube implements OpDefinition, PlainKernel {
    @Override
    public OpId id() {
      return new OpId("com.example", "Cube", 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.floating(0));
    }

    @Override
    public void evaluate(Invocation call) {
      call.output(0).mapFrom(call.input(0), x -> -x * x * x);
    }
  }

  private static final String SCRIPT =
      """
      # Refused, but kept.
      load "my cube.onnx" as cube
      install first.jar
      run --inputs in.npz
      device reference
      update second.jar
      run --inputs in.npz
      stop com.example.cube
      device cpu
      start com.example.cube
      run --inputs in.npz
      uninstall com.example.cube
      run --inputs in.npz
      watch watched
      run --inputs in.npz
      """;

  @Test
  @Timeout(value = 600, threadMode = ThreadMode.SEPARATE_THREAD)
  void aModelFollowsItsBundleThroughAWholeLife(@TempDir Path folder) throws Exception {
    Fixtures files = new Fixtures(folder);
    files.model("my cube.onnx", "input x: float32[2,2]\ny = com.example::Cube@1(x)\noutput y");
    files.data("in.npz", Map.of("x", Fixtures.X));
    PluginJars.cube(Cube.class, "1.0.0", folder.resolve("first.jar"));
    PluginJars.cube(NegatedCube.class, "2.0.0", folder.resolve("second.jar"));
    PluginJars.cube(
        Cube.class, "3.0.0", Files.createDirectory(folder.resolve("watched")).resolve("a.jar"));

    Outcome outcome = pipe(SCRIPT, new Shell(folder).start("shell"));

    assertThat(outcome.exitsWith(2).lines())
        .containsExactly(
            "installed com.example.cube 1.0.0",
            "y: float32[2,2]",
            "  [1.0, 1.0, 8.0, 0.0]",
            "on reference: cube",
            "updated com.example.cube 2.0.0",
            "y: float32[2,2]",
            "  [-1.0, -1.0, -8.0, -0.0]",
            "stopped com.example.cube 2.0.0",
            "on cpu: cube",
            "started com.example.cube 2.0.0",
            "y: float32[2,2]",
            "  [-1.0, -1.0, -8.0, -0.0]",
            "uninstalled com.example.cube 2.0.0",
            "watching watched",
            "y: float32[2,2]",
            "  [1.0, 1.0, 8.0, 0.0]");
    assertThat(outcome.err())
        .containsSubsequence(
            "op Cube of domain com.example at version 1",
            "at line 2 of standard input",
            "'cube' can run now",
            "'cube' now waits for op Cube",
            "at line 13 of standard input",
            "note: installed")
        .doesNotContainIgnoringCase("warn")
        .doesNotContain("\u001b", "benday>");
  }

  @Test
  @Timeout(value = 600, threadMode = ThreadMode.SEPARATE_THREAD)
  void aModelWaitsForTheBundlesOfTheOptionsThatItNeeds(@TempDir Path folder) throws Exception {
    new Fixtures(folder).model("m.onnx", "input x: float32[2]\ny = Relu(x)\noutput y");
    String script =
        """
        load m.onnx as option --set decomposeGradSum=true
        load m.onnx as pass --patterns default,-DecomposeSum
        load m.onnx as spared --tiles 4 --patterns default,-PowToMul
        stop io.benday.device.ipu.sim
        stop io.benday.pattern.pow.to.mul
        stop io.benday.transform.decompose.sum
        models
        run option
        run pass
        run spared
        start io.benday.transform.decompose.sum
        run option
        """;

    Outcome outcome = pipe(script, new Shell(folder).start("shell"));

    assertThat(outcome.exitsWith(2).out())
        .containsSubsequence(
            "waits for option decomposeGradSum of bundle io.benday.transform.decompose.sum\n",
            "waits for pass DecomposeSum of bundle io.benday.transform.decompose.sum\n",
            "ready\n");
    assertThat(outcome.err())
        .contains("'option' now waits for option", "'option' can run now", "'pass' can run now")
        .doesNotContain("'spared'");
    assertThat(Pattern.compile("at line (\\d+)").matcher(outcome.err()).results())
        .extracting(match -> match.group(1))
        .containsExactly("8", "9");
  }

  /** What the shell prints here fits in a pipe, so its streams can be read in turn. */
  private static Outcome pipe(String script, Process shell)
      throws IOException, InterruptedException {
    try {
      try (OutputStream in = shell.getOutputStream()) {
        in.write(script.getBytes(UTF_8));
      }
      String err = new String(shell.getErrorStream().readAllBytes(), UTF_8);
      String out = new String(shell.getInputStream().readAllBytes(), UTF_8);
      return new Outcome(shell.waitFor(), out, err);
    } finally {
      shell.destroyForcibly();
    }
  }
}

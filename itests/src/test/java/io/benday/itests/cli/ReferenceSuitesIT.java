package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.benday.itests.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs public test cases, where {@code shared/data} lies beside the checkout. */
class ReferenceSuitesIT {
  @TempDir static Path folder;

  @BeforeAll
  static void unpack() throws Exception {
    Path data = Checkout.root().resolveSibling("shared/data");
    assumeTrue(Files.isDirectory(data), "there is no " + data);
    for (String suite : List.of("exported-models", "field-cases", "onnx-tests")) {
      new Shell(folder).run(Path.of("tar"), "-xf", data.resolve(suite + ".tar.xz")).succeeds();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "cpu,false",
    "cpu,true",
    "reference,false",
    "reference,true",
    "ipu-sim,false",
    "ipu-sim,true"
  })
  void exportedModelsPass(String device, boolean felix) throws Exception {
    List<Path> cases;
    try (Stream<Path> all = Files.list(folder.resolve("exported-models"))) {
      cases = all.filter(Files::isDirectory).toList();
    }
    List<Object> arguments = new ArrayList<>(List.of("test", "--device", device));
    arguments.addAll(felix ? List.of("--host", "felix") : List.of());
    arguments.addAll(cases);

    assertThat(shell(device.equals("cpu")).benday(arguments.toArray()).succeedsQuietly().lines())
        .endsWith(cases.size() + " passed, 0 failed, 0 skipped");
  }

  @ParameterizedTest
  @CsvSource({
    "bert_dynamo, input_ids=2x7 attention_mask=2x7",
    "bert_script, input_ids=2x7 attention_mask=2x7",
    "gpt2_dynamo, input_ids=2x7 attention_mask=2x7",
    "gpt2_script, input_ids=2x7 attention_mask=2x7",
    "vit_dynamo, x=2x3x24x24",
    "vit_script, x=2x3x24x24",
    "resnet_script, x=2x3x35x35"
  })
  void exportedModelsLeaveNothingToTheSimulatorsHost(String name, String shapes) {
    Path model = folder.resolve("exported-models").resolve(name).resolve("model.onnx");
    Stream<Object> command = Stream.of("compile", model, "--device=ipu-sim", "--tiles=4", "--json");
    Stream<String> flags = Stream.of(shapes.split(" ", -1)).map(shape -> "--shape=" + shape);

    assertThat(InProcess.benday(Stream.concat(command, flags).toArray()).succeeds().json())
        .asString()
        .contains("\"onHost\":false")
        .doesNotContain("\"onHost\":true");
  }

  /** Every case passes or is excluded, and every excluded one still does not pass. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--device=cpu",
        "--patterns=none",
        "--device=reference",
        "--device=ipu-sim --tiles=4"
      })
  void onnxCasesAndFieldCasesPassUnlessExcluded(String flags) throws Exception {
    Object[] command = ("test onnx-tests field-cases " + flags).split(" ", -1);
    Outcome outcome = shell(flags.equals("--device=cpu")).benday(command);

    List<String> others =
        outcome.lines().stream().filter(line -> line.matches("(FAIL|SKIP) .*")).toList();
    assertThat(others.stream().map(line -> line.substring("FAIL ".length(), line.indexOf(':'))))
        .as(String.join("\n", others))
        .containsExactlyInAnyOrderElementsOf(exclusions());
    assertThat(outcome.lines()).contains("PASS test_add", "PASS gather_scalar_index");
  }

  private static Shell shell(boolean vectors) {
    return vectors ? new Shell(folder).withUsualFlags() : new Shell(folder);
  }

  private static List<String> exclusions() throws IOException {
    List<String> lines =
        Files.readAllLines(Checkout.root().resolve("itests/onnx-exclusions.txt")).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    assertThat(lines).as("each exclusion gives its reason").allMatch(it -> it.matches("\\w+: .+"));
    return lines.stream().map(line -> line.substring(0, line.indexOf(':'))).toList();
  }
}

package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.benday.ir.Node;
import io.benday.onnx.Onnx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandTest {
  private static final String PLAIN = "--device reference --patterns none ";
  private static final String PIPELINED =
      PLAIN + "--ipus 2 --set virtualGraphMode=Manual --set enablePipelining=true ";
  private static final String TWO_IPUS =
      """
      input x: float32[batch,2]
      constant v: float32[2,2] = [1, 2, 3, -4]
      constant w: float32[2,3] = [1, 0, 2, 0, 1, 1]
      h = MatMul(x, v) @ipu=0
      y = MatMul(h, w) @ipu=1
      output y
      """;

  private final Fixtures files;

  CompileCommandTest(@TempDir Path folder) {
    files = new Fixtures(folder);
  }

  private static Outcome compile(Path model, String flags, Object... more) {
    return benday(
        Stream.of(Stream.of("compile", model), Stream.of(flags.split(" ")), Stream.of(more))
            .flatMap(words -> words)
            .toArray());
  }

  private static List<JsonObject> schedule(Outcome outcome) {
    return outcome.succeeds().json().getAsJsonArray("schedule").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  @Test
  void listsTheScheduleWithNullsWhereNothingIsPlaced() {
    Outcome outcome = compile(files.dense(), PLAIN + "--shape x=5x2 --json").succeedsQuietly();

    assertThat(schedule(outcome)).hasSize(2);
    assertThat(schedule(outcome).getLast())
        .hasToString(
            """
            {"type":"Relu","ipu":null,"stage":null,"recompute":false,"fromLoss":false,\
            "onHost":false,"role":"forward","inputs":["h"],\
            "outputs":[{"name":"y","type":"float32","shape":[5,2]}]}""");
    assertThat(outcome.json().get("remoteBuffers")).hasToString("{}");
    assertThat(outcome.json().get("peakBytes").getAsLong()).isPositive();
  }

  @Test
  void theTableHasOnlyTheColumnsInUse() {
    assertThat(compile(files.dense(), PLAIN + "--batch-size 3").succeedsQuietly().out())
        .contains("h: float32[3,2] <- x, w", "planned peak")
        .doesNotContain("ipu", "role");
  }

  @Test
  void aTrainingStepIsCutIntoMicroBatchesAndEndsWithTheUpdate() {
    Path model = files.model("two.onnx", TWO_IPUS);
    List<JsonObject> schedule =
        schedule(
            compile(
                model,
                PIPELINED
                    + "--loss cross-entropy --label t --batch-size 20 --accumulate 4 --json"));

    // The first stage's input waits for the gradient that comes back two stages later.
    assertThat(schedule)
        .filteredOn(node -> node.get("type").getAsString().equals("Stash"))
        .singleElement()
        .asString()
        .contains("\"ipu\":0,\"stage\":0", "\"shape\":[3,5,2]");
    assertThat(schedule).anyMatch(node -> node.get("fromLoss").getAsBoolean());
    assertThat(schedule.getLast().get("role").getAsString()).isEqualTo("update");
  }

  @Test
  void aLabelTakesItsShapeFromTheOutput() {
    Path model =
        files.model(
            "tokens.onnx",
            """
            input x: float32[batch,tokens,2]
            constant w: float32[2,3] = [1, 0, 2, 0, 1, 1]
            y = MatMul(x, w)
            output y: float32[batch,tokens,3] = y
            """);
    String flags = "--label t --shape x=4x7x2 --print-after Autodiff --loss ";

    assertThat(compile(model, flags + "cross-entropy").succeeds().out()).contains("t: int64[4,7]");
    assertThat(compile(model, flags + "mse").succeeds().out()).contains("t: float32[4,7,3]");
  }

  @Test
  void countsLandingPads() {
    Path model =
        files.model(
            "swap.onnx",
            """
            input x: float32[2]
            y = ai.graphcore::RemoteLoad@1(x) bufferid=4
            () = ai.graphcore::RemoteStore@1(x) bufferid=4
            output y
            """);
    JsonObject buffers =
        compile(model, "--json").succeeds().json().getAsJsonObject("remoteBuffers");

    assertThat(buffers.getAsJsonObject("4").get("landingPads").getAsInt()).isEqualTo(2);
  }

  @Test
  void printsTheIrAfterAPassAndKeepsJsonApart() {
    Outcome outcome = compile(files.dense(), PLAIN + "--print-after all --json").succeeds();

    assertThat(outcome.err()).contains("# after Patterns, in phase PATTERNS", "= MatMul(x, w)");
    assertThat(schedule(outcome)).hasSize(2);
    compile(files.dense(), "--print-after Nothing").isRefused("'Nothing'", "Autodiff");
  }

  @Test
  void drawsPlacesAndKeepsNamesAsText() throws IOException {
    Path model =
        files.model(
            "two.onnx",
            TWO_IPUS
                .replace("h ", "\"a\\\"]; x&lt;\\\\N\" ")
                .replace("(h,", "(\"a\\\"]; x&lt;\\\\N\","));
    Path dot = files.folder().resolve("graph.dot");
    Path onnx = files.folder().resolve("graph.onnx");
    compile(model, PIPELINED + "--batches-per-step 2 --output", dot, "--output", onnx).succeeds();

    assertThat(Files.readString(dot))
        .contains("label=\"IPU 1\"", "label=\"stage 1\"", "a\\\"]; x&amp;lt;\\\\N float32");
    assertThat(Onnx.read(onnx).graph().nodes())
        .extracting(Node::typeName)
        .containsExactly("MatMul", "IpuCopy", "MatMul");
    compile(model, "--output", model).isRefused("would replace the model");
    compile(model, "--output graph.png").isRefused(".dot or .onnx");
  }

  @Test
  void errorsOfThePassesAreBadInput() {
    Path model = files.model("two.onnx", TWO_IPUS);

    compile(model, PIPELINED + "--loss mse --label t --batches-per-step 2").isRefused("3 stages");
    compile(model, "--ipus 1 --set virtualGraphMode=Manual").isRefused("IPU 1");
    compile(model, "--ipus 0").isRefused("--ipus");
    compile(model, "--batches-per-step 0").isRefused("--batches-per-step");
  }
}

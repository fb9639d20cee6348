package io.benday.itests.cli;

import static io.benday.itests.cli.Profiled.HOSTILE;
import static io.benday.itests.cli.Profiled.PIPELINE;
import static io.benday.itests.cli.Profiled.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.benday.device.MemorySample;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileCommandTest {
  private final Fixtures files;
  private final Path model;

  ProfileCommandTest(@TempDir Path folder) {
    files = new Fixtures(folder);
    model = files.model("two.onnx", Profiled.TWO_STAGES);
  }

  private static List<JsonObject> objects(JsonObject document, String name) {
    return document.getAsJsonArray(name).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  private static String text(JsonObject object, String name) {
    return object.get(name).getAsString();
  }

  private static long nanos(JsonObject event, String name) {
    return event.get(name).getAsBigDecimal().movePointRight(3).longValueExact();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "ipu-sim"})
  void theTraceNestsAndHasATrackForEachStage(String device) throws IOException {
    Path file = files.folder().resolve("trace.json");
    run("profile", model, PIPELINE.replace("ipu-sim", device) + " --warm-up 0 --trace", file)
        .succeeds();
    List<JsonObject> events =
        objects(JsonParser.parseString(Files.readString(file)).getAsJsonObject(), "traceEvents");

    Map<String, String> tracks = new HashMap<>();
    Map<String, Deque<Long>> open = new HashMap<>();
    for (JsonObject event : events) {
      if (text(event, "name").equals("thread_name")) {
        tracks.put(text(event, "tid"), text(event.getAsJsonObject("args"), "name"));
      } else if (text(event, "ph").equals("X")) {
        Deque<Long> ends = open.computeIfAbsent(text(event, "tid"), _ -> new ArrayDeque<>());
        ends.removeIf(end -> end <= nanos(event, "ts"));
        long end = nanos(event, "ts") + nanos(event, "dur");
        assertThat(ends).as("what holds %s", event).allMatch(outer -> outer >= end);
        ends.push(end);
      }
    }
    assertThat(tracks.keySet()).isEqualTo(open.keySet());
    assertThat(tracks.values()).contains("stage 0", "stage 1");
    assertThat(events.stream().map(event -> text(event, "name")))
        .contains("MatMul", "micro-batch 3")
        .doesNotContain("micro-batch 4");
    assertThat(events)
        .extracting(event -> event.getAsJsonObject("args").get("node"))
        .anyMatch(name -> name != null && name.getAsString().equals(HOSTILE));
  }

  @Test
  void countsWhatCrossesTheLinks() {
    JsonObject report = run("profile", model, PIPELINE + " --json").succeeds().json();

    assertThat(report.get("estimated").getAsBoolean()).isTrue();
    assertThat(report.get("hostNodes").getAsInt()).isEqualTo(1);
    assertThat(report.getAsJsonObject("simulation").get("linkBytes").getAsLong())
        .as("four micro-batches of float32[8,2]")
        .isEqualTo(4 * 8 * 2 * Float.BYTES);
  }

  @Test
  void countsEachNodeOfATrainingStepOnceThoughNamesRepeat() {
    String step =
        "--device reference --loss mse --label t --optimizer adam --batch-size 4 --accumulate 2 --json";
    int scheduled = objects(run("compile", files.dense(), step).json(), "schedule").size();

    JsonObject report = run("profile", files.dense(), step + " --warm-up 0").succeeds().json();

    assertThat(text(report, "call")).isEqualTo("training step");
    assertThat(report.get("nodes").getAsInt()).isEqualTo(scheduled);
  }

  @Test
  void memoryFollowsWhatIsAlive() {
    Path chain =
        files.model(
            "chain.onnx",
            """
            input x: float32[8,8]
            a = MatMul(x, x)
            b = MatMul(a, a)
            y = ReduceSum(b)
            output y
            """);
    try (InferenceSession session =
        InferenceSession.open(chain, SessionOptions.defaults().withDevice("reference"))) {
      assertThat(session.prepare(Map.of()).memoryOverSchedule())
          .extracting(MemorySample::bytes)
          .containsExactly(256L, 512L, 260L);
    }
  }

  @Test
  void compileTellsOfHostOpsAndLayoutsOnTheSimulatorAlone() {
    JsonObject listing = run("compile", model, "--device ipu-sim --json").succeeds().json();

    assertThat(objects(listing, "schedule"))
        .filteredOn(node -> node.get("onHost").getAsBoolean())
        .extracting(node -> text(node, "type"))
        .containsExactly("TopK");
    assertThat(listing.get("inputLayouts").toString()).isEqualTo("{\"x\":\"efficient\"}");
    assertThat(run("compile", model, "--device ipu-sim").out())
        .containsPattern("host +TopK")
        .containsPattern("x +efficient");
    assertThat(run("compile", model, "--json").json().has("inputLayouts")).isFalse();
  }

  @Test
  void refusesToReplaceWhatItReads() {
    Path page = files.folder().resolve("page.html");

    run("profile", model, "--output", model).isRefused("would replace the model");
    run("profile", model, "--output", page, "--trace", page).isRefused("a file of its own");
    run("profile", model, "--trace", page.resolve("trace.json")).isRefused("no folder");
  }
}

package io.benday.cli.cases;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.benday.cli.files.DataFiles;
import io.benday.cli.files.Slot;
import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.tensor.Datum;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder in ONNX's test layout: a model, and data sets of inputs with the outputs expected. */
public record TestCase(String name, Path folder) {
  public static final String MODEL = "model.onnx";

  /** Runs every data set, and returns the first way in which a result is wrong. */
  Optional<String> check(Benday benday, SessionOptions options) throws IOException {
    Model model = Onnx.read(folder.resolve(MODEL));
    List<String> missing = benday.unsupported(model);
    if (!missing.isEmpty()) {
      throw new UnsupportedModelException(String.join("; ", missing));
    }
    List<Path> dataSets = numbered(folder, "test_data_set_\\d+");
    if (dataSets.isEmpty()) {
      return Optional.of("there is no test_data_set_N folder");
    }
    Tolerance tolerance = tolerance();
    try (InferenceSession session = benday.inference(model, options)) {
      for (Path dataSet : dataSets) {
        Map<String, Datum> actual =
            session.run(read(dataSet, "input", inputs(model.graph()))).asMap();
        Optional<String> fault =
            compare(read(dataSet, "output", Slot.outputsOf(model.graph())), actual, tolerance);
        if (fault.isPresent()) {
          return Optional.of(dataSet.getFileName() + ": " + fault.get());
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<String> compare(
      Map<String, Datum> expected, Map<String, Datum> actual, Tolerance tolerance) {
    if (expected.isEmpty()) {
      return Optional.of("there is no output_K.pb to compare with");
    }
    return expected.entrySet().stream()
        .flatMap(
            output ->
                tolerance
                    .difference(
                        output.getValue(), Objects.requireNonNull(actual.get(output.getKey())))
                    .map(how -> "output '" + output.getKey() + "' " + how)
                    .stream())
        .findFirst();
  }

  /** Inputs with default data come last, because positions count those that must be fed. */
  private static List<Slot> inputs(Graph graph) {
    return Slot.inputsOf(graph).stream()
        .sorted(Comparator.comparing(input -> !input.required()))
        .toList();
  }

  private static Map<String, Datum> read(Path dataSet, String kind, List<Slot> slots)
      throws IOException {
    Map<String, Datum> data = new LinkedHashMap<>();
    for (Path file : numbered(dataSet, kind + "_\\d+\\.pb")) {
      Slot slot =
          DataFiles.slotNamedIn(file, slots)
              .or(() -> slots.stream().skip(numberOf(file)).findFirst())
              .orElseThrow(
                  () -> new InvalidInputException(file + " matches no " + kind + " of the model"));
      if (data.put(slot.name(), Onnx.readDatum(file, slot.type()).datum()) != null) {
        throw new InvalidInputException(file + " is a second file for '" + slot.name() + "'");
      }
    }
    return data;
  }

  private Tolerance tolerance() throws IOException {
    Path file = folder.resolve("data.json");
    if (!Files.exists(file)) {
      return Tolerance.DEFAULT;
    }
    try {
      JsonObject given = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      return new Tolerance(
          given.has("atol") ? given.get("atol").getAsDouble() : Tolerance.DEFAULT.absolute(),
          given.has("rtol") ? given.get("rtol").getAsDouble() : Tolerance.DEFAULT.relative());
    } catch (RuntimeException e) {
      throw new InvalidInputException(file + " is no JSON object with numbers atol and rtol", e);
    }
  }

  private static List<Path> numbered(Path parent, String pattern) throws IOException {
    try (Stream<Path> entries = Files.list(parent)) {
      return entries
          .filter(entry -> String.valueOf(entry.getFileName()).matches(pattern))
          .sorted(Comparator.comparingLong(TestCase::numberOf))
          .toList();
    }
  }

  private static long numberOf(Path entry) {
    return Long.parseLong(String.valueOf(entry.getFileName()).replaceAll("\\D", ""));
  }
}

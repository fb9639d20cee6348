package io.benday.cli.flags;

import io.benday.cli.files.MapRows;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.Tensor;
import java.math.BigInteger;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Describes a result, as text for a person or as JSON for a script. */
final class Summary {
  private static final int VALUES_SHOWN = 10;
  private static final int MAPS_SHOWN = 5;

  private Summary() {}

  static String text(String name, Datum datum) {
    String heading = name + ": " + datum.type();
    if (!(datum instanceof Tensor tensor)) {
      return heading + ", " + Units.count(items(datum).size(), "item") + firstMaps(datum);
    }
    String values =
        LongStream.range(0, Math.min(tensor.size(), VALUES_SHOWN))
            .mapToObj(index -> shown(tensor, index))
            .collect(Collectors.joining(", ", "[", tensor.size() > VALUES_SHOWN ? ", ...]" : "]"));
    boolean cutShort = tensor.size() > VALUES_SHOWN && tensor.dataType().isNumeric();
    return heading + (cutShort ? "  " + statistics(tensor) : "") + "\n  " + values;
  }

  /** Strings are quoted, so that an empty one or one with a comma can be seen. */
  private static String shown(Tensor tensor, long index) {
    return tensor.dataType() == DataType.STRING
        ? Json.text(tensor.getString(index))
        : tensor.format(index);
  }

  /** Returns a line for each of the first maps, or nothing for other data. */
  private static String firstMaps(Datum datum) {
    List<MapDatum> maps = MapRows.flatMaps(datum);
    return maps.stream()
            .limit(MAPS_SHOWN)
            .map(map -> "\n  " + firstEntries(map))
            .collect(Collectors.joining())
        + (maps.size() > MAPS_SHOWN ? "\n  ..." : "");
  }

  private static String firstEntries(MapDatum map) {
    int size = map.values().size();
    return IntStream.range(0, Math.min(size, VALUES_SHOWN))
        .mapToObj(at -> shown(map.keys(), at) + ": " + shown((Tensor) map.values().get(at), 0))
        .collect(Collectors.joining(", ", "{", size > VALUES_SHOWN ? ", ...}" : "}"));
  }

  private static String statistics(Tensor tensor) {
    DoubleSummaryStatistics all =
        LongStream.range(0, tensor.size()).mapToDouble(tensor::getDouble).summaryStatistics();
    return "min %s  max %s  mean %s"
        .formatted(
            Units.significant(all.getMin()),
            Units.significant(all.getMax()),
            Units.significant(all.getAverage()));
  }

  /** Returns the description with all the values, flat and in row-major order. */
  static Json json(String name, Datum datum) {
    Json json = Json.describing(name, datum.type());
    List<Json> maps = MapRows.flatMaps(datum).stream().map(Summary::entries).toList();
    if (!maps.isEmpty()) {
      return datum instanceof MapDatum
          ? json.with("entries", maps.getFirst())
          : json.with("items", maps);
    }
    if (datum instanceof MapDatum map) {
      json.with("keys", values(map.keys()));
    }
    return datum instanceof Tensor tensor
        ? json.with("values", values(tensor))
        : json.with("items", items(datum).stream().map(item -> json(name, item)).toList());
  }

  private static Json entries(MapDatum map) {
    Json entries = new Json();
    for (int at = 0; at < map.values().size(); at++) {
      entries.with(map.keys().format(at), value((Tensor) map.values().get(at), 0));
    }
    return entries;
  }

  private static List<Object> values(Tensor tensor) {
    return LongStream.range(0, tensor.size()).mapToObj(index -> value(tensor, index)).toList();
  }

  private static Object value(Tensor tensor, long index) {
    return switch (tensor.dataType()) {
      case STRING -> tensor.getString(index);
      case BOOL -> tensor.getBoolean(index);
      case FLOAT64 -> tensor.getDouble(index);
      case FLOAT32, FLOAT16, BFLOAT16 -> (float) tensor.getDouble(index);
      case FLOAT8E4M3FN, FLOAT8E4M3FNUZ, FLOAT8E5M2, FLOAT8E5M2FNUZ, FLOAT8E8M0, FLOAT4E2M1 ->
          (float) tensor.getDouble(index);
      case UINT64 -> new BigInteger(tensor.format(index));
      default -> tensor.getLong(index);
    };
  }

  private static List<Datum> items(Datum datum) {
    return switch (datum) {
      case Tensor tensor -> List.of(tensor);
      case SequenceDatum sequence -> sequence.elements();
      case OptionalDatum optional -> optional.element().stream().toList();
      case MapDatum map -> map.values();
    };
  }
}

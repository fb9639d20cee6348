package io.benday.cli.terminal;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object, built field by field. JSON has no NaN or infinity, so those become strings. */
public final class Json {
  private final JsonObject object = new JsonObject();

  /** Starts the description of a value: its name, its type and, for a tensor, its shape. */
  public static Json describing(String name, ValueType type) {
    Json json = new Json().with("name", name);
    return type instanceof TensorType tensor
        ? json.with("type", tensor.dataType()).with("shape", dimensions(tensor.shape()))
        : json.with("type", type);
  }

  /** Takes numbers, booleans, lists, maps and other {@code Json}; anything else as its text. */
  public Json with(String name, @Nullable Object value) {
    object.add(name, element(value));
    return this;
  }

  public static String text(Object document) {
    return element(document).toString();
  }

  private static JsonElement element(@Nullable Object value) {
    return switch (value) {
      case null -> JsonNull.INSTANCE;
      case Json json -> json.object;
      case Boolean flag -> new JsonPrimitive(flag);
      case Number number when Double.isFinite(number.doubleValue()) -> new JsonPrimitive(number);
      // A path iterates over paths, without end.
      case Path path -> new JsonPrimitive(path.toString());
      case Iterable<?> items -> {
        JsonArray array = new JsonArray();
        items.forEach(item -> array.add(element(item)));
        yield array;
      }
      case Map<?, ?> fields -> {
        Json json = new Json();
        fields.forEach((name, field) -> json.with(String.valueOf(name), field));
        yield json.object;
      }
      default -> new JsonPrimitive(value.toString());
    };
  }

  /** A dimension of unknown size is its label, or null. */
  private static @Nullable List<@Nullable Object> dimensions(Shape shape) {
    if (!shape.isRanked()) {
      return null;
    }
    List<@Nullable Object> dimensions = new ArrayList<>();
    for (int axis = 0; axis < shape.rank(); axis++) {
      long size = shape.dimOrUnknown(axis);
      dimensions.add(size == Shape.UNKNOWN ? shape.label(axis).orElse(null) : (Object) size);
    }
    return dimensions;
  }
}

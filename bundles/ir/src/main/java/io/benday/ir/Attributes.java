package io.benday.ir;

import io.benday.error.InvalidModelException;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A node's attributes by name, immutable. A getter throws {@link InvalidModelException} where the
 * attribute is of another kind, or is missing and has no default.
 */
public final class Attributes {
  public static final Attributes NONE = new Attributes(new TreeMap<>());

  private final SortedMap<String, Attribute> byName;

  private Attributes(SortedMap<String, Attribute> byName) {
    this.byName = Collections.unmodifiableSortedMap(byName);
  }

  public static Attributes of(Map<String, Attribute> byName) {
    return new Attributes(new TreeMap<>(byName));
  }

  public SortedMap<String, Attribute> asMap() {
    return byName;
  }

  public boolean has(String name) {
    return byName.containsKey(name);
  }

  public Attributes with(String name, Attribute value) {
    SortedMap<String, Attribute> changed = new TreeMap<>(byName);
    changed.put(name, value);
    return new Attributes(changed);
  }

  public Attributes with(String name, long value) {
    return with(name, new Attribute.OfInt(value));
  }

  public Attributes with(String name, boolean value) {
    return with(name, value ? 1 : 0);
  }

  public Attributes with(String name, float value) {
    return with(name, new Attribute.OfFloat(value));
  }

  public Attributes with(String name, String value) {
    return with(name, new Attribute.OfString(value));
  }

  public Attributes with(String name, long[] values) {
    return with(name, new Attribute.OfInts(Arrays.stream(values).boxed().toList()));
  }

  public Attributes with(String name, Tensor value) {
    return with(name, new Attribute.OfTensor(value));
  }

  public Attributes with(String name, Graph value) {
    return with(name, new Attribute.OfGraph(value));
  }

  public Attributes without(String name) {
    SortedMap<String, Attribute> changed = new TreeMap<>(byName);
    changed.remove(name);
    return new Attributes(changed);
  }

  /** Leaves out those whose names start with {@code __}, which any node may carry for the tools. */
  public Attributes withoutHints() {
    SortedMap<String, Attribute> own = new TreeMap<>(byName);
    own.keySet().removeIf(name -> name.startsWith("__"));
    return new Attributes(own);
  }

  public long getInt(String name) {
    return require(name, Attribute.OfInt.class).value();
  }

  public long getInt(String name, long fallback) {
    return has(name) ? getInt(name) : fallback;
  }

  /** Reads an integer that ONNX uses as a switch. */
  public boolean getFlag(String name, boolean fallback) {
    return has(name) ? getInt(name) != 0 : fallback;
  }

  public float getFloat(String name) {
    return require(name, Attribute.OfFloat.class).value();
  }

  public float getFloat(String name, float fallback) {
    return has(name) ? getFloat(name) : fallback;
  }

  public String getString(String name) {
    return require(name, Attribute.OfString.class).value();
  }

  public String getString(String name, String fallback) {
    return has(name) ? getString(name) : fallback;
  }

  public long[] getInts(String name) {
    List<Long> values = require(name, Attribute.OfInts.class).values();
    long[] array = new long[values.size()];
    Arrays.setAll(array, values::get);
    return array;
  }

  public Optional<long[]> findInts(String name) {
    return has(name) ? Optional.of(getInts(name)) : Optional.empty();
  }

  public List<Float> getFloats(String name) {
    return require(name, Attribute.OfFloats.class).values();
  }

  public List<String> getStrings(String name) {
    return require(name, Attribute.OfStrings.class).values();
  }

  public Tensor getTensor(String name) {
    return require(name, Attribute.OfTensor.class).value();
  }

  public Graph getGraph(String name) {
    return require(name, Attribute.OfGraph.class).value();
  }

  private <T extends Attribute> T require(String name, Class<T> kind) {
    Attribute found = byName.get(name);
    if (found == null) {
      throw new InvalidModelException("attribute '" + name + "' is missing");
    }
    if (!kind.isInstance(found)) {
      throw new InvalidModelException(
          "attribute '%s' must be of kind %s, but is of kind %s"
              .formatted(name, kindName(kind), kindName(found.getClass())));
    }
    return kind.cast(found);
  }

  private static String kindName(Class<?> kind) {
    return kind.getSimpleName().substring("Of".length()).toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attributes attributes && byName.equals(attributes.byName);
  }

  @Override
  public int hashCode() {
    return byName.hashCode();
  }

  @Override
  public String toString() {
    return byName.toString();
  }
}

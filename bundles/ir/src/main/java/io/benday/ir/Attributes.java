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
 * attribute is of another kind, or is missing and has no default. A {@code with} method gives a
 * copy in which the name has the new value, whatever it had before.
 */
public final class Attributes {
  /** No attributes: where a chain of {@code with} calls starts. */
  public static final Attributes NONE = new Attributes(new TreeMap<>());

  private final SortedMap<String, Attribute> byName;

  private Attributes(SortedMap<String, Attribute> byName) {
    this.byName = Collections.unmodifiableSortedMap(byName);
  }

  /** Returns the attributes of a map, which is copied. */
  public static Attributes of(Map<String, Attribute> byName) {
    return new Attributes(new TreeMap<>(byName));
  }

  /** Returns all attributes, sorted by name, in a map that cannot be changed. */
  public SortedMap<String, Attribute> asMap() {
    return byName;
  }

  /** Returns whether there is an attribute of that name, of whatever kind. */
  public boolean has(String name) {
    return byName.containsKey(name);
  }

  /** Sets an attribute of any kind, such as a list of floats or of strings. */
  public Attributes with(String name, Attribute value) {
    SortedMap<String, Attribute> changed = new TreeMap<>(byName);
    changed.put(name, value);
    return new Attributes(changed);
  }

  /** Sets an integer. */
  public Attributes with(String name, long value) {
    return with(name, new Attribute.OfInt(value));
  }

  /** Sets a switch, which ONNX stores as the integer 1 or 0. */
  public Attributes with(String name, boolean value) {
    return with(name, value ? 1 : 0);
  }

  /** Sets a float. */
  public Attributes with(String name, float value) {
    return with(name, new Attribute.OfFloat(value));
  }

  /** Sets a string. */
  public Attributes with(String name, String value) {
    return with(name, new Attribute.OfString(value));
  }

  /** Sets a list of integers, which is copied. */
  public Attributes with(String name, long[] values) {
    return with(name, new Attribute.OfInts(Arrays.stream(values).boxed().toList()));
  }

  /** Sets a tensor, which is shared and must not be written to afterwards. */
  public Attributes with(String name, Tensor value) {
    return with(name, new Attribute.OfTensor(value));
  }

  /** Sets a subgraph, which is shared and must not be edited afterwards. */
  public Attributes with(String name, Graph value) {
    return with(name, new Attribute.OfGraph(value));
  }

  /** Leaves out an attribute, if there is one of that name. */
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

  /** Returns an integer that must be there. */
  public long getInt(String name) {
    return require(name, Attribute.OfInt.class).value();
  }

  /** Returns an integer, or the fallback if it is missing. */
  public long getInt(String name, long fallback) {
    return has(name) ? getInt(name) : fallback;
  }

  /** Reads an integer that ONNX uses as a switch. */
  public boolean getFlag(String name, boolean fallback) {
    return has(name) ? getInt(name) != 0 : fallback;
  }

  /** Returns a float that must be there. An integer does not count as one. */
  public float getFloat(String name) {
    return require(name, Attribute.OfFloat.class).value();
  }

  /** Returns a float, or the fallback if it is missing. */
  public float getFloat(String name, float fallback) {
    return has(name) ? getFloat(name) : fallback;
  }

  /** Returns a string that must be there. */
  public String getString(String name) {
    return require(name, Attribute.OfString.class).value();
  }

  /** Returns a string, or the fallback if it is missing. */
  public String getString(String name, String fallback) {
    return has(name) ? getString(name) : fallback;
  }

  /** Returns a copy of a list of integers that must be there. */
  public long[] getInts(String name) {
    List<Long> values = require(name, Attribute.OfInts.class).values();
    long[] array = new long[values.size()];
    Arrays.setAll(array, values::get);
    return array;
  }

  /** Returns a copy of a list of integers, or nothing if it is missing. */
  public Optional<long[]> findInts(String name) {
    return has(name) ? Optional.of(getInts(name)) : Optional.empty();
  }

  /** Returns a list of floats that must be there, and cannot be changed. */
  public List<Float> getFloats(String name) {
    return require(name, Attribute.OfFloats.class).values();
  }

  /** Returns a list of strings that must be there, and cannot be changed. */
  public List<String> getStrings(String name) {
    return require(name, Attribute.OfStrings.class).values();
  }

  /** Returns a tensor that must be there. It is shared, so do not write to it. */
  public Tensor getTensor(String name) {
    return require(name, Attribute.OfTensor.class).value();
  }

  /**
   * Returns a subgraph that must be there. It is shared, so edit only a {@linkplain Graph#copy
   * copy}.
   */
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
